// Starts the web app.
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/surfaces.css";
import "./styles/table.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

import { onPageKeyChange } from "./api/pageKey";
import { queryClient, refresh } from "./api/queries";
import { App } from "./app/App";

onPageKeyChange(() => void refresh("me"));

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
