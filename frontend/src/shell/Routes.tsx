import { type ComponentType, lazy } from "react";
import { Link, Route, Switch } from "wouter";
import { SignIn } from "../pages/SignIn";
import { Summary } from "../pages/summary/Summary";
import { Empty } from "../ui/Empty";
import { Page } from "../ui/Page";

/** Only the summary is in the first script. Every other page loads when it is first opened. */
function page<Props>(load: () => Promise<ComponentType<Props>>) {
  return lazy(async () => ({ default: await load() }));
}

const LISTS = {
  "/matrix": page(async () => (await import("../pages/matrix/Matrix")).Matrix),
  "/series": page(async () => (await import("../pages/overview/Tiles")).Tiles),
  "/regressions": page(async () => (await import("../pages/regressions/Regressions")).Regressions),
  "/operations": page(async () => (await import("../pages/operation/Operation")).Operation),
  "/compare": page(async () => (await import("../pages/compare/Compare")).Compare),
  "/jobs": page(async () => (await import("../pages/jobs/Jobs")).Jobs),
  "/jobs/new": page(async () => (await import("../pages/jobs/NewJob")).NewJob),
  "/testbeds": page(async () => (await import("../pages/testbeds/Testbeds")).Testbeds),
};

const BY_ID = {
  series: page(async () => (await import("../pages/history/History")).History),
  results: page(async () => (await import("../pages/result/Result")).Result),
  runs: page(async () => (await import("../pages/result/Run")).Run),
  regressions: page(async () => (await import("../pages/regressions/Regression")).Regression),
  jobs: page(async () => (await import("../pages/jobs/Job")).Job),
};

const Settings = page(async () => (await import("../pages/settings/Settings")).Settings);

export function Routes() {
  return (
    <Switch>
      <Route path="/">
        <Summary />
      </Route>
      <Route path="/sign-in">
        <SignIn />
      </Route>
      {Object.entries(LISTS).map(([path, List]) => (
        <Route key={path} path={path}>
          <List />
        </Route>
      ))}
      {Object.entries(BY_ID).map(([name, Item]) => (
        <Route key={name} path={new RegExp(`^/${name}/(?<id>\\d+)/?$`)}>
          {({ id }) => <Item id={Number(id)} />}
        </Route>
      ))}
      <Route path="/settings/:tab?">{({ tab }) => <Settings tab={tab} />}</Route>
      <Route>
        <Page title="Not found">
          <Empty
            title="There is no such page"
            actions={
              <Link className="button" href="/">
                Go to the overview
              </Link>
            }
          />
        </Page>
      </Route>
    </Switch>
  );
}
