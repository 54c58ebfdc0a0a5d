import { Link, Redirect } from "wouter";
import { Allowed } from "../../ui/Allowed";
import { Page } from "../../ui/Page";
import { Channels } from "./Channels";
import { Import } from "./Import";
import { Projects } from "./Projects";
import { Rules } from "./Rules";
import { Schedules } from "./Schedules";
import { Tokens } from "./Tokens";

const TABS = [
  {
    name: "channels",
    label: "Channels",
    content: (
      <Allowed right="admin" to="manage where alerts go">
        <Channels />
      </Allowed>
    ),
  },
  { name: "rules", label: "Rules", content: <Rules /> },
  { name: "schedules", label: "Schedules", content: <Schedules /> },
  {
    name: "projects",
    label: "Projects",
    content: (
      <Allowed right="admin" to="change a project">
        <Projects />
      </Allowed>
    ),
  },
  {
    name: "tokens",
    label: "Tokens",
    content: (
      <Allowed right="admin" to="manage tokens">
        <Tokens />
      </Allowed>
    ),
  },
  {
    name: "import",
    label: "Import",
    content: (
      <Allowed to="import a file">
        <Import />
      </Allowed>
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
