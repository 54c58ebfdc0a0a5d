import { Component, type ReactNode } from "react";
import { Empty } from "./Empty";

/** Keeps the navigation alive when a page throws, as when an upgrade has replaced its script. */
export class CrashBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  render() {
    if (!this.state.error) return this.props.children;
    const reload = (
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    );
    return (
      <Empty title="This page could not be shown" actions={reload}>
        {this.state.error.message}
      </Empty>
    );
  }
}
