// The parameters in the page's address.
import { useSearch } from "wouter/use-browser-location";

/** The router's own decodes them twice, which makes "A" of a file named "%41". */
export const useParameters = () => new URLSearchParams(useSearch());
