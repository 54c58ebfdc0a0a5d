import { Suspense, useEffect } from "react";
import { useLocation } from "wouter";
import { api, reply } from "../api/client";
import { useSession } from "../api/session";
import { SignIn } from "../pages/SignIn";
import { Action } from "../ui/Action";
import { CrashBoundary } from "../ui/CrashBoundary";
import { Loaded, Loading } from "../ui/Loaded";
import { Routes } from "./Routes";
import { TopBar } from "./TopBar";
import { useSignInLink } from "./useSignInLink";
import { useSingleClicks } from "./useSingleClicks";

/** A new page starts at its top. Going back is left to the browser, which restores the place. */
function useScrollToNewPage() {
  useEffect(() => {
    let path = location.pathname;
    const onNavigate = (event: Event) => {
      if (event.type === "pushState" && location.pathname !== path) scrollTo(0, 0);
      path = location.pathname;
    };
    const events = ["pushState", "replaceState", "popstate"];
    for (const name of events) addEventListener(name, onNavigate);
    return () => {
      for (const name of events) removeEventListener(name, onNavigate);
    };
  }, []);
}

export function App() {
  const session = useSession();
  const link = useSignInLink();
  const [path] = useLocation();
  useScrollToNewPage();
  useSingleClicks();
  const mayRead = Boolean(session.data?.role) && session.data?.role !== "worker";
  return (
    <>
      <TopBar mayRead={mayRead} />
      <aside aria-label="Notices" aria-live="polite">
        {session.data?.banner && <p className="banner">{session.data.banner}</p>}
        {session.data?.ended && (
          <p className="banner">
            You were signed out: your token has been revoked, or your session has expired.{" "}
            <Action className="link" send={() => reply(api.DELETE("/session"))}>
              Dismiss
            </Action>
          </p>
        )}
        {session.isRefetchError && (
          <p className="banner">
            The server is not answering, so this page may be out of date. Still trying.
          </p>
        )}
        {link.error && !session.data?.signed_in && (
          <p className="banner">That sign-in link did not work: {link.error.message}</p>
        )}
      </aside>
      <main id="main" tabIndex={-1}>
        <CrashBoundary key={path}>
          <Suspense fallback={<Loading />}>
            {link.isPending ? (
              <Loading />
            ) : (
              <Loaded query={session}>{() => (mayRead ? <Routes /> : <SignIn />)}</Loaded>
            )}
          </Suspense>
        </CrashBoundary>
      </main>
    </>
  );
}
