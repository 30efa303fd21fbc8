import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Options } from "./library";
import { MatchView } from "./match";
import { about, useStatement, varyOptions, type Statement } from "./problem";
import { randomSeed, state, updateIn } from "./state";
import { Shown, useCall } from "./use_call";
import { CaptionedNumber, Entry, Html, Input, Row } from "./widgets";
import { t } from "./words";

interface Check {
  is_right: boolean;
  message: string;
  game: { start: string; side: string; plies: number; goal: string; reason_html: string } | null;
}

function Question(props: { index: number; question: Statement["questions"][0]; settings: Options }): VNode {
  const { index, question, settings } = props;
  const typed = state.practice.typed[index] ?? "";
  const [sent, setSent] = useState("");
  const [moves, setMoves] = useState<number[]>([]);
  const check = useCall<Check>(
    sent.trim() ? about("check", [...settings, ["question", String(index)], ["typed", sent]]) : undefined,
  );
  const type = (text: string): void => {
    updateIn("practice", { typed: Object.assign([...state.practice.typed], { [index]: text }) });
    setSent("");
    setMoves([]);
  };
  return (
    <div class="task">
      <Html html={question.html} />
      <Entry onSubmit={() => setSent(typed)}>
        <Input
          label={`${question.title} ${t("Answer", "Ответ")}`}
          hint={t("answer", "ответ")}
          value={typed}
          onChange={type}
        />
        <button>{t("Check", "Проверить")}</button>
      </Entry>
      <Shown of={check}>
        {({ is_right, message, game }) => (
          <>
            <p class={is_right ? "right" : "failure"} role="status">
              {message}
            </p>
            {game && (
              <div class="sheet">
                <p>
                  <b>{game.goal}</b>
                </p>
                <MatchView
                  options={[...settings, ["position", game.start], ["side", game.side], ["plies", String(game.plies)]]}
                  moves={moves}
                  onMoves={setMoves}
                >
                  <Html html={game.reason_html} />
                </MatchView>
              </div>
            )}
          </>
        )}
      </Shown>
    </div>
  );
}

function Variant({ settings }: { settings: Options }): VNode {
  return (
    <Shown of={useStatement(settings)}>
      {({ html, questions }) => (
        <>
          <Html html={html} />
          {questions.map((question, index) => (
            <Question key={index} index={index} question={question} settings={settings} />
          ))}
        </>
      )}
    </Shown>
  );
}

// A code is the seed of a set of one variant, so all who type it get the same numbers.
export function PracticeScreen(): VNode {
  const code = state.practice.code.trim();
  const problem = useStatement().value;
  const vary = problem ? varyOptions(problem) : [];
  const isNumber = /^\d{1,9}$/.test(code);
  const drawn = useCall<{ variants: Statement["rules"][] }>(
    isNumber && vary.length > 0 ? about("pile variants", [...vary, ["count", "1"], ["seed", code]]) : undefined,
  );
  const setCode = (typed: string): void => updateIn("practice", { code: typed, typed: [] });
  return (
    <div class="narrow-column">
      {vary.length > 0 && (
        <Row
          fault={code && !isNumber ? t("A code has up to nine digits.", "Код состоит из цифр, не больше девяти.") : ""}
        >
          <button class="main" onClick={() => setCode(String(randomSeed()))}>
            {t("A fresh problem", "Новая задача")}
          </button>
          <CaptionedNumber
            caption={t("or the variant's code:", "или код варианта:")}
            label={t("Code of the variant", "Код варианта")}
            value={state.practice.code}
            onChange={setCode}
          />
        </Row>
      )}
      {code === "" && <Variant settings={[]} />}
      <Shown of={drawn}>
        {({ variants: [variant], messages }) =>
          !variant ? (
            <p class="failure">{messages.join(" ")}</p>
          ) : (
            <Variant
              key={JSON.stringify(variant.params)}
              settings={Object.entries(variant.params).map(([name, value]) => ["set", `${name}=${value}`])}
            />
          )
        }
      </Shown>
    </div>
  );
}
