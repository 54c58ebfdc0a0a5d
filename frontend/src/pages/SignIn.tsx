import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { signIn } from "../api/session";
import { Field } from "../ui/Field";
import { Refusal } from "../ui/Notice";
import { Page } from "../ui/Page";
import { Panel } from "../ui/Panel";
import { useSearch } from "../ui/useSearch";

/** Has its own URL, and also stands in for any page where reading needs a token. */
export function SignIn() {
  const [token, setToken] = useState("");
  const [path, navigate] = useLocation();
  const next = useSearch().get("next");
  const attempt = useMutation({
    mutationFn: signIn,
    onSuccess: () => {
      if (path === "/sign-in")
        navigate(/^\/(?![/\\\s])/.test(next) ? next : "/", { replace: true });
    },
  });
  return (
    <div className="sign-in">
      <Page title="Sign in">
        <Panel>
          <form
            className="stack"
            onSubmit={(event) => {
              event.preventDefault();
              attempt.mutate(token);
            }}
          >
            <Field label="Token">
              <input
                type="password"
                autoComplete="current-password"
                required
                value={token}
                onChange={(event) => setToken(event.target.value)}
              />
            </Field>
            <Refusal error={attempt.error} />
            <button type="submit" className="primary" disabled={attempt.isPending}>
              Sign in
            </button>
          </form>
        </Panel>
        <p className="muted">
          No token? <code>kernelwatch serve</code> prints a sign-in link when it starts, and keeps
          the first token in the file <code>admin-token</code> in its data folder. An admin can make
          you one under Settings.
        </p>
      </Page>
    </div>
  );
}
