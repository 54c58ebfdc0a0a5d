import type { Schemas } from "../../api/client";
import { Badge } from "../../ui/Badge";
import { Panel } from "../../ui/Panel";
import { ServerText } from "../../ui/ServerText";

type Finding = Schemas["Finding"];

function FindingList({ findings }: { findings: Finding[] }) {
  return (
    <ol className="ruled">
      {findings.map(({ kind, question, message, next_step }) => (
        <li key={kind + message} className="wrap">
          <p>
            {!question && <Badge tone="accent">{kind.replaceAll("_", " ")}</Badge>}{" "}
            <ServerText text={message} />
          </p>
          <p className="muted">
            <ServerText text={next_step} />
          </p>
        </li>
      ))}
    </ol>
  );
}

export function Findings({ findings }: { findings: Finding[] }) {
  const own = findings.filter(({ question }) => !question);
  return (
    own.length > 0 && (
      <Panel title="Findings" note="The most important first." flush>
        <FindingList findings={own} />
      </Panel>
    )
  );
}

/** A suite asks a question, and its run hangs the answer on its results. */
export function Answers({ results }: { results: { findings: Finding[] }[] }) {
  const answers = results.flatMap(({ findings }) => findings).filter(({ question }) => question);
  return (
    answers.length > 0 && (
      <section className="panel">
        <header>
          <h2 className="wrap">{answers[0]?.question}</h2>
        </header>
        <FindingList findings={answers} />
      </section>
    )
  );
}
