// Which code-breaking game is played.
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import { readText } from "./files";
import { isFault, renew, type Options, type Request } from "./library";
import { randomSeed, state, updateIn, type State } from "./state";
import { FileButton, Input, Row, Select, Switch } from "./widgets";
import { t } from "./words";

function isOfCodes(): boolean {
  return state.codes.kind === "bulls" || state.codes.kind === "mastermind";
}

// Not so in a table, whose guesses have names and whose replies are the user's own.
export function isSpelled(): boolean {
  return isOfCodes() || state.codes.kind === "words";
}

// Nothing until a game that needs a file has one.
export function inGame(command: string, options: Options, more: Request["files"] = {}): Request | undefined {
  const { kind, length, symbols, feedback, column, compare, file } = state.codes;
  if (isOfCodes())
    return { command, options, game: [["game", `${kind}:${length.trim()}x${symbols.trim()}`]], files: more };
  if (!file) return undefined;
  const game: Options = [
    [kind, file.name],
    ["column", column],
  ];
  if (kind === "words") game.push(["feedback", feedback], ["length", length]);
  if (kind === "attributes") game.push(["compare", compare]);
  return {
    command,
    options,
    game: game.filter(([, value]) => value.trim() !== ""),
    files: { ...more, [file.name]: file.text },
  };
}

export function restart(changes: Partial<State["codes"]> = {}): void {
  updateIn("codes", { turns: [], draft: { guess: "", reply: "" }, seed: randomSeed(), ...changes });
}

function FileSettings(): VNode {
  const { kind, length, feedback, column, compare, encoding, file } = state.codes;
  const [refusal, setRefusal] = useState("");
  const last = useRef<File>();
  const open = async (chosen: File, as: string): Promise<void> => {
    last.current = chosen;
    const read = await readText(chosen, as);
    setRefusal(isFault(read) ? read.error : "");
    if (isFault(read)) return;
    renew(); // the library may keep a game of an older file of this name
    restart({ file: { name: chosen.name, text: read.text } });
  };
  const help: Record<string, string | undefined> = {
    words: t(
      "A text file with a word on each line, or a table with a column of words.",
      "Текстовый файл, по слову в строке, или таблица со столбцом слов.",
    ),
    table: t(
      "A CSV file with a row for each secret, a column for each guess, and the reply in each cell.",
      "Файл CSV: строка — секрет, столбец — попытка, в ячейке — ответ.",
    ),
    attributes: t(
      "A CSV file with a row for each secret and a column for each attribute. G is equal, B is different; with year=order, H and L are higher and lower.",
      "Файл CSV: строка — секрет, столбец — признак. G — совпало, B — нет; при сравнении год=order H и L — больше и меньше.",
    ),
  };
  return (
    <>
      <p class="note">{help[kind]}</p>
      <Row fault={refusal}>
        <FileButton label={t("Open a file", "Открыть файл")} onFile={(chosen) => void open(chosen, encoding)} />
        <Select
          label={t("Encoding", "Кодировка")}
          value={encoding}
          choices={[
            ["UTF-8", "UTF-8"],
            ["CP1251", "Windows-1251"],
            ["CP1252", "Windows-1252"],
          ]}
          onChange={(chosen) => {
            updateIn("codes", { encoding: chosen });
            if (last.current) void open(last.current, chosen);
          }}
        />
        {file?.name}
      </Row>
      <Row>
        <Input
          label={t("Column of the names", "Столбец с названиями")}
          hint={t("column", "столбец")}
          value={column}
          onChange={(typed) => restart({ column: typed })}
        />
        {kind === "attributes" && (
          <Input
            label={t("How to compare", "Как сравнивать")}
            hint={t("year=order", "год=order")}
            value={compare}
            onChange={(typed) => restart({ compare: typed })}
          />
        )}
        {kind === "words" && (
          <>
            <Input
              kind="number"
              label={t("Length of a word", "Длина слова")}
              hint={t("length", "длина")}
              value={length}
              onChange={(typed) => restart({ length: typed })}
            />
            <Select
              label={t("Replies", "Ответы")}
              value={feedback}
              onChange={(chosen) => restart({ feedback: chosen })}
              choices={[
                ["wordle", t("as in Wordle", "как в Wordle")],
                ["bulls-cows", t("bulls and cows", "быки и коровы")],
              ]}
            />
          </>
        )}
      </Row>
    </>
  );
}

export function GameSettings(): VNode {
  const { kind, length, symbols } = state.codes;
  const choose = (chosen: string): void =>
    restart({
      kind: chosen,
      file: null,
      column: "",
      length: chosen === "words" ? "" : "4",
      symbols: chosen === "mastermind" ? "6" : "10",
    });
  return (
    <>
      <Switch
        label={t("Game", "Игра")}
        value={kind}
        onChange={choose}
        choices={[
          ["bulls", t("Bulls and Cows", "Быки и коровы")],
          ["mastermind", "Mastermind"],
          ["words", t("Words", "Слова")],
          ["table", t("A table", "Таблица")],
          ["attributes", t("Attributes", "Признаки")],
        ]}
      />
      {!isOfCodes() ? (
        <FileSettings key={kind} />
      ) : (
        <Row>
          {t("Length", "Длина")}
          <Input
            kind="number"
            label={t("Length", "Длина")}
            value={length}
            onChange={(typed) => restart({ length: typed })}
          />
          {t("symbols", "символов")}
          <Input
            kind="number"
            label={t("Number of symbols", "Число символов")}
            value={symbols}
            onChange={(typed) => restart({ symbols: typed })}
          />
        </Row>
      )}
    </>
  );
}
