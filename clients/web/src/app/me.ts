// The user who is signed in.
import { createContext, useContext } from "react";

import type { User } from "../api/schema";

export const Me = createContext<User | null>(null);

/** Only for pages behind the sign-in. */
export const useMe = () => useContext(Me)!;
