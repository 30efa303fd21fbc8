import type { VNode } from "preact";
import { useRef } from "preact/hooks";

import { copyForPupils, download } from "./files";
import type { Options, Request } from "./library";
import { about, Spans, useStatement, varyOptions, type Statement } from "./problem";
import { state, updateIn } from "./state";
import { Shown, useCall } from "./use_call";
import { CaptionedNumber, Check, Row, Switch } from "./widgets";
import { t } from "./words";

// The files of `pile variants`, in the order in which they are read back.
const sheets = ["problems", "key", "moodle"];

function fileName(sheet: string): string {
  const names: Record<string, string | undefined> = {
    problems: t("variants.html", "варианты.html"),
    key: t("key.html", "ответы.html"),
    moodle: "moodle.xml",
    tasks: t("tasks.html", "задания.html"),
  };
  return names[sheet] ?? t("lesson.html", "урок.html");
}

function request(statement: Statement): Request | undefined {
  const { sheet, count, seed, explains } = state.print;
  if (!sheets.includes(sheet)) {
    const hidden: Options = sheet === "tasks" ? [["no-answers", ""]] : [];
    return about("pile ask", [["out", "lesson.html"], ...hidden], ["lesson.html"]);
  }
  const options = varyOptions(statement);
  if (options.length > 0) options.push(["count", count], ["seed", seed]);
  if (explains) options.push(["explain", ""]);
  return about("pile variants", [...options, ["out", "set"]], ["set/problems.html", "set/key.html", "set/moodle.xml"]);
}

function Preview({ statement }: { statement: Statement }): VNode {
  const { sheet } = state.print;
  const made = useCall(request(statement));
  const frame = useRef<HTMLIFrameElement>(null);
  return (
    <Shown of={made}>
      {({ outputs, messages }) => {
        const text = outputs[Math.max(0, sheets.indexOf(sheet))] ?? "";
        return (
          <>
            <Row fault={messages.join(" ")}>
              {sheet !== "moodle" && (
                <button class="main" disabled={made.isStale} onClick={() => frame.current?.contentWindow?.print()}>
                  {t("Print", "Печать")}
                </button>
              )}
              <button disabled={made.isStale} onClick={() => download(fileName(sheet), text)}>
                {t("Save", "Сохранить")} {fileName(sheet)}
              </button>
            </Row>
            {sheet === "moodle" ? (
              <p>
                {t(
                  "In Moodle, open Question bank, then Import, and choose the format Moodle XML.",
                  "В Moodle откройте «Банк вопросов», затем «Импорт», и выберите формат Moodle XML.",
                )}
              </p>
            ) : (
              <iframe ref={frame} title={t("Preview", "Предварительный просмотр")} srcdoc={text} />
            )}
          </>
        );
      }}
    </Shown>
  );
}

export function PrintScreen(): VNode {
  const { sheet, count, seed, explains } = state.print;
  const statement = useStatement();
  return (
    <Shown of={statement}>
      {(value) => (
        <div class="columns">
          <section>
            <Switch
              label={t("What to print", "Что печатать")}
              value={sheet}
              onChange={(chosen) => updateIn("print", { sheet: chosen })}
              choices={[
                ["problems", t("Variants", "Варианты")],
                ["key", t("Their key", "Ответы к ним")],
                ["moodle", "Moodle"],
                ["lesson", t("Lesson with answers", "Урок с решениями")],
                ["tasks", t("Lesson without answers", "Урок без ответов")],
              ]}
            />
            {sheets.includes(sheet) && (
              <>
                <Row>
                  <CaptionedNumber
                    caption={t("Variants:", "Вариантов:")}
                    label={t("Number of variants", "Число вариантов")}
                    value={count}
                    onChange={(typed) => updateIn("print", { count: typed })}
                  />
                  <CaptionedNumber
                    caption={t("Set number:", "Номер набора:")}
                    label={t("Set number", "Номер набора")}
                    value={seed}
                    onChange={(typed) => updateIn("print", { seed: typed })}
                  />
                </Row>
                <Row>
                  <Check
                    label={t("Solutions in the key", "Решения в ответах")}
                    isOn={explains}
                    onChange={(isOn) => updateIn("print", { explains: isOn })}
                  />
                </Row>
                <Spans statement={value} />
              </>
            )}
            <h2>{t("For pupils", "Для учеников")}</h2>
            <p class="note">
              {t(
                "A copy of this page that opens on your problem, for practice and play. It works without a network.",
                "Копия этой страницы, которая открывается на вашей задаче: для тренировки и игры. Интернет ей не нужен.",
              )}
            </p>
            <button onClick={() => download(t("practice.html", "тренировка.html"), copyForPupils())}>
              {t("Save for pupils", "Сохранить для учеников")}
            </button>
          </section>
          <section>
            <Preview statement={value} />
          </section>
        </div>
      )}
    </Shown>
  );
}
