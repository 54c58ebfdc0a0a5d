import { Link, Redirect } from "wouter";
import { Page } from "../../ui/Page";
import { RequireRole } from "../../ui/RequireRole";
import { Channels } from "./Channels";
import { Import } from "./imports/Import";
import { Projects } from "./Projects";
import { Repositories } from "./Repositories";
import { Rules } from "./Rules";
import { Schedules } from "./Schedules";
import { Tokens } from "./Tokens";

const TABS = [
  {
    name: "channels",
    label: "Channels",
    content: (
      <RequireRole right="admin" to="manage where alerts go">
        <Channels />
      </RequireRole>
    ),
  },
  { name: "rules", label: "Rules", content: <Rules /> },
  { name: "repositories", label: "Repositories", content: <Repositories /> },
  { name: "schedules", label: "Schedules", content: <Schedules /> },
  {
    name: "projects",
    label: "Projects",
    content: (
      <RequireRole right="admin" to="change a project">
        <Projects />
      </RequireRole>
    ),
  },
  {
    name: "tokens",
    label: "Tokens",
    content: (
      <RequireRole right="admin" to="manage tokens">
        <Tokens />
      </RequireRole>
    ),
  },
  {
    name: "import",
    label: "Import",
    content: (
      <RequireRole to="import a file">
        <Import />
      </RequireRole>
    ),
  },
];

export function Settings({ tab }: { tab?: string }) {
  const current = TABS.find(({ name }) => name === tab);
  if (!current) return <Redirect to="/settings/channels" replace />;
  return (
    <Page title={`Settings: ${current.label}`} heading="Settings">
      <nav className="tabs" aria-label="Settings">
        {TABS.map(({ name, label }) => (
          <Link
            key={name}
            href={`/settings/${name}`}
            aria-current={name === tab ? "page" : undefined}
          >
            {label}
          </Link>
        ))}
      </nav>
      {current.content}
    </Page>
  );
}
