import { useMutation } from "@tanstack/react-query";
import { Link, useLocation } from "wouter";
import { BASE } from "../api/base";
import { api, reply } from "../api/client";
import { shownState, useOpenRegressions } from "../api/regressions";
import { useSession } from "../api/session";
import { Icon, type IconName } from "../ui/Icon";
import logo from "../ui/logo.svg";
import { useSignInPath } from "../ui/RequireRole";
import { toggleTheme, useTheme } from "../ui/theme";

const SECTIONS: [label: string, href: string, icon: IconName, owns: RegExp][] = [
  ["Overview", "/", "overview", /^\/($|matrix|series|results|runs|operations)/],
  ["Regressions", "/regressions", "regressions", /^\/regressions/],
  ["Compare", "/compare", "compare", /^\/compare/],
  ["Jobs", "/jobs", "play", /^\/jobs/],
  ["Testbeds", "/testbeds", "testbeds", /^\/testbeds/],
  ["Settings", "/settings/channels", "settings", /^\/settings/],
];

function OpenCount() {
  const page = useOpenRegressions().data;
  const count = page?.items.filter((each) => shownState(each) === "open").length;
  if (!count) return null;
  return (
    <span className="count">
      {count}
      {page.next && "+"}
      <span className="unseen"> open</span>
    </span>
  );
}

function Account() {
  const session = useSession().data;
  const [path] = useLocation();
  const signInPath = useSignInPath();
  // A reload drops all that was read with the token.
  const signOut = useMutation({
    mutationFn: () => reply(api.DELETE("/session")),
    onSuccess: () => location.reload(),
    meta: { leavesPage: true },
  });
  if (session?.signed_in) {
    return (
      <button
        type="button"
        className="quiet"
        title={`Signed in as ${session.name} (${session.role})`}
        onClick={() => signOut.mutate()}
      >
        Sign out
      </button>
    );
  }
  return (
    session?.role &&
    path !== "/sign-in" && (
      <Link href={signInPath} className="button quiet">
        Sign in
      </Link>
    )
  );
}

export function TopBar({ mayRead }: { mayRead: boolean }) {
  const [path] = useLocation();
  const other = useTheme() === "dark" ? "light" : "dark";
  return (
    <header className="top">
      <div>
        <a href="#main" className="skip">
          Skip to content
        </a>
        <Link href="/" className="brand">
          <img src={logo} alt="" width="22" height="22" />
          Kernelwatch
        </Link>
        {mayRead && (
          <nav className="tabs" aria-label="Sections">
            {SECTIONS.map(([label, href, icon, owns]) => (
              <Link key={href} href={href} aria-current={owns.test(path) ? "page" : undefined}>
                <Icon name={icon} size={18} />
                {label}
                {href === "/regressions" && <OpenCount />}
              </Link>
            ))}
          </nav>
        )}
        <a href={`${BASE}/docs`} className="button quiet push">
          API
        </a>
        <button
          type="button"
          className="quiet"
          aria-label={`Switch to the ${other} theme`}
          title={`Switch to the ${other} theme`}
          onClick={toggleTheme}
        >
          <Icon name="theme" />
        </button>
        <Account />
      </div>
    </header>
  );
}
