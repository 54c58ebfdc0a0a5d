import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { Router } from "wouter";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/surfaces.css";
import "./styles/code.css";
import "./styles/charts.css";
import "./styles/shell.css";
import "./styles/tables.css";
import "./styles/overview.css";
import "./styles/summary.css";
import "./styles/regressions.css";
import "./styles/result.css";
import "./styles/compare.css";
import { BASE } from "./api/base";
import { cache } from "./api/cache";
import { App } from "./shell/App";

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={cache}>
      <Router base={BASE}>
        <App />
      </Router>
    </QueryClientProvider>
  </StrictMode>,
);
