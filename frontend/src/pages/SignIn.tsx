import { useLocation } from "wouter";
import { signIn } from "../api/session";
import { Field } from "../ui/Field";
import { type Entries, Form } from "../ui/Form";
import { Page } from "../ui/Page";
import { Panel } from "../ui/Panel";
import { useSearch } from "../ui/useSearch";

const PATH_ON_THIS_SITE = /^\/(?![/\\\s])/;

/** Has its own URL, and also stands in for any page where reading needs a token. */
export function SignIn() {
  const [path, navigate] = useLocation();
  const next = useSearch().get("next");
  const send = async (entries: Entries) => {
    await signIn(entries("token") ?? "");
    if (path === "/sign-in") navigate(PATH_ON_THIS_SITE.test(next) ? next : "/", { replace: true });
  };
  return (
    <div className="sign-in">
      <Page title="Sign in">
        <Panel>
          <Form action="Sign in" send={send}>
            <Field label="Token">
              <input name="token" type="password" autoComplete="current-password" required />
            </Field>
          </Form>
        </Panel>
        <p className="muted">
          No token? Open the link that <code>kernelwatch serve</code> prints when it starts, or run{" "}
          <code>kernelwatch token show</code> on its machine. An admin can make you one under
          Settings.
        </p>
      </Page>
    </div>
  );
}
