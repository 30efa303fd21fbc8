import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { BestGuess, Proof, Regrets, useAdvice } from "./code_advice";
import { GameSettings, inGame, isSpelled, restart } from "./code_game";
import { call, isFault, type Options, type Request } from "./library";
import { state, updateIn, type Turn } from "./state";
import { Shown, useCall } from "./use_call";
import { Entry, Input, Row, Switch } from "./widgets";
import { t } from "./words";

interface Clues {
  length: number;
  symbols: string;
  guesses: string[];
  replies: string[]; // to the `next` guess
  turns: (Turn & { left: number })[];
  history: string;
  is_over: boolean;
  remaining: number;
  candidates: string[];
  secret: string | null;
}

function cluesOf(turns: Turn[], more: Options = []): Request | undefined {
  const options: Options = turns.flatMap(({ guess, reply }): Options => [
    ["guess", guess],
    ["reply", reply],
  ]);
  if (state.codes.role === "guess") options.push(["seed", String(state.codes.seed)]);
  return inGame("clues", [...options, ...more]);
}

function hasMarks(): boolean {
  return state.codes.kind === "words" && state.codes.feedback === "wordle";
}

function spoken(reply: string): string {
  const [, bulls, cows] = /^(\d+),(\d+)$/.exec(reply) ?? [];
  if (bulls === undefined || cows === undefined || !isSpelled()) return reply === "win" ? t("found", "угадано") : reply;
  return state.codes.kind === "mastermind"
    ? `● ${bulls}  ○ ${cows}`
    : t(`${bulls} B  ${cows} C`, `${bulls} Б  ${cows} К`);
}

function Guess({ guess, reply }: Turn): VNode {
  if (!isSpelled()) return <b>{guess}</b>;
  const look = (symbol: string, place: number): string =>
    hasMarks() ? `mark-${reply.charAt(place)}` : state.codes.kind === "mastermind" ? `peg-${symbol}` : "";
  return (
    <span class="code">
      {Array.from(guess, (symbol, place) => (
        <span key={place} class={`tile ${look(symbol, place)}`}>
          {symbol}
        </span>
      ))}
    </span>
  );
}

// A turn is kept only if the library takes it, so that a mistake stays in its field.
function useTurns(): [fault: string, add: (turn: Turn) => void] {
  const [fault, setFault] = useState("");
  const add = async (turn: Turn): Promise<void> => {
    const before = state.codes;
    const turns = [...before.turns, turn];
    const request = cluesOf(turns);
    const answer = request && (await call(request));
    if (!answer || state.codes.turns !== before.turns) return;
    setFault(isFault(answer) ? answer.error : "");
    if (!isFault(answer)) updateIn("codes", { turns, draft: { guess: "", reply: "" } });
  };
  return [fault, (turn) => void add(turn)];
}

function setDraft(changes: Partial<Turn>): void {
  updateIn("codes", { draft: { ...state.codes.draft, ...changes } });
}

function ReplyInput({ list }: { list?: string }): VNode {
  const hint = hasMarks() ? "BYBBG" : isSpelled() ? "1 2" : t("reply", "ответ");
  return (
    <Input
      label={t("Reply", "Ответ")}
      hint={hint}
      list={list}
      value={state.codes.draft.reply}
      onChange={(reply) => setDraft({ reply })}
    />
  );
}

function PersonsTurn({ clues }: { clues: Clues }): VNode {
  const { role, draft, kind } = state.codes;
  const [fault, add] = useTurns();
  return (
    <>
      <Entry fault={fault} onSubmit={() => add(draft)}>
        <Input
          label={t("Guess", "Ход")}
          hint={t("guess", "ход")}
          list="guesses"
          value={draft.guess}
          onChange={(guess) => setDraft({ guess })}
        />
        <datalist id="guesses">
          {clues.guesses.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        {role === "review" && <ReplyInput />}
        <button class="main">{role === "review" ? t("Add", "Добавить") : t("Guess", "Проверить")}</button>
      </Entry>
      {clues.symbols && (
        <Row>
          {Array.from(clues.symbols, (symbol) => (
            <button
              key={symbol}
              class={kind === "mastermind" ? `peg-${symbol}` : ""}
              onClick={() => setDraft({ guess: draft.guess + symbol })}
            >
              {symbol}
            </button>
          ))}
          <button aria-label={t("Erase", "Стереть")} onClick={() => setDraft({ guess: draft.guess.slice(0, -1) })}>
            ←
          </button>
        </Row>
      )}
    </>
  );
}

function ProgramsTurn({ clues }: { clues: Clues }): VNode {
  const mostButtons = 24;
  const [fault, add] = useTurns();
  const advice = useAdvice(clues.history);
  const guess = advice.isStale ? undefined : advice.value?.guess;
  const asked = useCall<Clues>(guess ? cluesOf(state.codes.turns, [["next", guess]]) : undefined);
  const replies = asked.value?.replies ?? [];
  return (
    <Shown of={advice}>
      {() =>
        guess &&
        asked.value &&
        !asked.isStale && (
          <>
            <p role="status">
              {t("My guess:", "Мой ход:")} <Guess guess={guess} reply="" />
            </p>
            {replies.length <= mostButtons && !hasMarks() ? (
              <Row fault={fault}>
                {replies.map((reply) => (
                  <button key={reply} onClick={() => add({ guess, reply })}>
                    {spoken(reply)}
                  </button>
                ))}
              </Row>
            ) : (
              <Entry fault={fault} onSubmit={() => add({ guess, reply: state.codes.draft.reply })}>
                <ReplyInput list="replies" />
                <datalist id="replies">
                  {!hasMarks() && replies.map((reply) => <option key={reply} value={reply} />)}
                </datalist>
                <button class="main">{t("Reply", "Ответить")}</button>
              </Entry>
            )}
          </>
        )
      }
    </Shown>
  );
}

function legend(): string {
  if (hasMarks())
    return t(
      "G: the letter is in its place. Y: it belongs elsewhere. B: it is not there.",
      "G — буква на своём месте, Y — есть в другом месте, B — буквы нет.",
    );
  if (state.codes.kind === "mastermind")
    return t(
      "● in the right place, ○ in another place. Symbols may repeat.",
      "● — на своём месте, ○ — на другом. Символы могут повторяться.",
    );
  if (state.codes.kind !== "bulls" && state.codes.kind !== "words") return "";
  return t(
    "Bulls (B) are in the right place, and cows (C) in another.",
    "Быки (Б) стоят на своём месте, коровы (К) — на другом.",
  );
}

function Play({ clues }: { clues: Clues }): VNode {
  const { role, turns } = state.codes;
  const [hinted, setHinted] = useState<string>();
  const [hasGivenUp, setGivenUp] = useState(false);
  const isOver = clues.is_over || hasGivenUp;
  const left = `${clues.candidates.join(", ")}${clues.remaining > clues.candidates.length ? ", …" : ""}`;
  return (
    <>
      <p class="note">{legend()}</p>
      <ol class="turns">
        {clues.turns.map((turn, index) => (
          <li key={index}>
            <Guess {...turn} /> <span class="reply">{spoken(turn.reply)}</span>{" "}
            <small>
              {t("left:", "осталось:")} {turn.left}
            </small>
          </li>
        ))}
      </ol>
      {isOver && (
        <p class="result" role="status">
          {t("The secret:", "Загадано:")} {clues.is_over ? left : clues.secret}.{" "}
          {clues.is_over && t(`Guesses: ${turns.length}.`, `Попыток: ${turns.length}.`)}
        </p>
      )}
      {!isOver && (role === "keep" ? <ProgramsTurn clues={clues} /> : <PersonsTurn clues={clues} />)}
      <Row>
        <button
          disabled={turns.length === 0 || hasGivenUp}
          onClick={() => updateIn("codes", { turns: turns.slice(0, -1) })}
        >
          {t("Undo", "Отменить ход")}
        </button>
        {role === "guess" && !isOver && (
          <button onClick={() => setHinted(clues.history)}>{t("Hint", "Подсказка")}</button>
        )}
        {role === "guess" && !isOver && <button onClick={() => setGivenUp(true)}>{t("Give up", "Сдаться")}</button>}
        <button onClick={() => restart()}>{t("New game", "Новая партия")}</button>
      </Row>
      {!isOver && (role === "review" || hinted === clues.history) && <BestGuess history={clues.history} />}
      {!isOver && role === "review" && (
        <p class="note">
          {t("Possible secrets", "Возможные секреты")} ({clues.remaining}): {left}
        </p>
      )}
      {clues.turns.length > 0 && (role === "review" || (role === "guess" && isOver)) && <Regrets turns={clues.turns} />}
    </>
  );
}

export function CodesScreen(): VNode {
  const { role, turns, seed } = state.codes;
  const clues = useCall<Clues>(cluesOf(turns));
  return (
    <div class="narrow-column">
      <GameSettings />
      <Switch
        label={t("Who guesses", "Кто отгадывает")}
        value={role}
        onChange={(chosen) => restart({ role: chosen })}
        choices={[
          ["guess", t("I guess", "Отгадываю я")],
          ["keep", t("The program guesses", "Отгадывает программа")],
          ["review", t("Enter a game's clues", "Разбор партии")],
        ]}
      />
      <Shown of={clues}>
        {(value) => (
          <div key={seed}>
            {value.messages.map((line) => (
              <p key={line} class="note">
                {line}
              </p>
            ))}
            <Play clues={value} />
            <Row>
              <Proof />
            </Row>
          </div>
        )}
      </Shown>
    </div>
  );
}
