#include "formats/logs/game_log.hpp"

#include <algorithm>

#include "engine/feedback/rule.hpp"
#include "engine/game/history.hpp"
#include "io/csv.hpp"
#include "io/strings.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

using output::Value;

constexpr std::size_t kMostBytesOfAGame = std::size_t{64} << 20;

std::string_view past_array_signs(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of("[], \t"), text.size()));
}

// Also the fence that a chat puts around code.
bool is_remark(std::string_view text) {
  return text.starts_with('#') || text.starts_with("//") || text.starts_with("```");
}

// The cells of a line of --per-secret, its heading included; none for any other line.
std::vector<std::string> per_secret_cells(std::string_view line) {
  std::vector<std::string> found;
  for (const char* separator : {",", ";", "\t"}) {
    if (!found.empty() || std::ranges::count(line, *separator) < 3) continue;
    io::for_each_csv_row(line, separator, [&](int /*line*/, std::vector<std::string>& cells) {
      const bool fits =
          (cells.size() == 4 || cells.size() == 5) && line.find_first_of("={") > cells[0].size();
      if (fits && (cells[2] == "guesses" || io::parse_integer(cells[2]))) found = std::move(cells);
      return false;
    });
  }
  return found;
}

LoggedGame from_per_secret(const std::vector<std::string>& cells) {
  LoggedGame logged{.player = io::without_formula_guard(cells[0]),
                    .secret = io::without_formula_guard(cells[1])};
  io::for_each_csv_row(io::without_formula_guard(cells[3]), " ",
                       [&](int /*line*/, std::vector<std::string>& path) {
                         for (std::string& guess : path) logged.moves.push_back({std::move(guess)});
                         return false;
                       });
  return logged;
}

LoggedGame from_clues(const Game& game, std::string_view line) {
  LoggedGame logged;
  for (Clue& clue : split_history(game, line))
    logged.moves.push_back({std::move(clue.guess), std::move(clue.reply)});
  const auto has_reply = [&](const LoggedGame::Move& move) {
    return game.source().parse_reply(*move.reply).has_value();
  };
  if (std::ranges::none_of(logged.moves, has_reply)) {
    throw InputError("{} is no game; write clues such as GUESS=REPLY, or a JSON object with \"guesses\"",
                     io::in_quotes(line));
  }
  return logged;
}

// The first of these fields that is there and not null.
const Value* find_any(const Value& object, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const Value* const value = object.holds<output::Record>() ? object.record().find(name) : nullptr;
    if (value != nullptr && !value->is_null()) return value;
  }
  return nullptr;
}

std::string text_of(const Value& value) {
  return value.holds<std::string>() ? std::string(io::trim(value.text())) : output::to_json(value);
}

// A code may be a list of its symbols, and those from 10 on may be numbers too.
std::optional<std::string> code_text(const Value* value) {
  if (value == nullptr || value->is_null()) return std::nullopt;
  if (!value->holds<output::List>()) return text_of(*value);
  std::string text;
  for (const Value& symbol : value->list()) {
    const std::int64_t number = symbol.holds<std::int64_t>() ? symbol.integer() : 0;
    text +=
        number >= 10 && number < 36 ? std::string(1, static_cast<char>('a' + number - 10)) : text_of(symbol);
  }
  return text;
}

std::optional<std::string> reply_text(const Game& game, const Value* value) {
  if (value == nullptr || value->is_null()) return std::nullopt;
  const Value* const bulls = find_any(*value, {"bulls", "black"});
  const Value* const cows = find_any(*value, {"cows", "white"});
  if (bulls != nullptr) return text_of(*bulls) + (cows != nullptr ? "," + text_of(*cows) : "");
  if (!value->holds<output::List>()) return text_of(*value);
  const bool has_marks = game.rules().table || game.rules().feedback().rule().traits.marks_positions;
  return io::join(io::texts_of(value->list(), text_of), has_marks ? "" : ",");
}

const output::List& list_in(const Value& value, const char* name) {
  if (value.holds<output::List>()) return value.list();
  throw InputError("\"{}\" must be a list, not {}", name, io::in_quotes(text_of(value)));
}

LoggedGame from_json(const Game& game, std::string_view text) {
  const Value object = output::parse_json(text, "it");
  LoggedGame logged{.secret = code_text(find_any(object, {"secret", "answer", "solution", "target"}))};
  if (const Value* id = find_any(object, {"id"})) logged.id = id->holds<std::int64_t>() ? *id : text_of(*id);
  const Value* const settings = find_any(object, {"llm_config"});
  const Value* player = find_any(object, {"player", "model", "strategy"});
  if (player == nullptr && settings != nullptr) player = find_any(*settings, {"model"});
  if (player != nullptr) logged.player = text_of(*player);

  const Value* const moves = find_any(object, {"guesses", "turns"});
  if (moves == nullptr) throw InputError("the object has no \"guesses\"");
  for (const Value& move : list_in(*moves, "guesses")) {
    const bool is_pair = move.holds<output::Record>();
    const Value* const error = find_any(move, {"error"});
    logged.moves.push_back({code_text(is_pair ? find_any(move, {"guess"}) : &move),
                            reply_text(game, find_any(move, {"reply", "feedback"})),
                            error != nullptr && error->holds<std::string>() && !error->text().empty()});
  }
  if (const Value* given = find_any(object, {"replies"})) {
    const output::List& replies = list_in(*given, "replies");
    // The last guess may have had no reply. Any other gap would leave open which guess has which.
    if (replies.size() > logged.moves.size() || replies.size() + 1 < logged.moves.size()) {
      throw InputError("it has {} and {}; give null for a guess that had none",
                       io::counted(logged.moves.size(), "guess", "guesses"),
                       io::counted(replies.size(), "reply", "replies"));
    }
    for (std::size_t i = 0; i < replies.size(); ++i) logged.moves[i].reply = reply_text(game, &replies[i]);
  } else if (!logged.secret && !logged.moves.empty() &&
             std::ranges::none_of(logged.moves, [](const auto& move) { return move.reply.has_value(); })) {
    throw InputError("the object has neither \"secret\" nor \"replies\"");
  }
  return logged;
}

}  // namespace

// Returns how much of the text belongs to the open object. No string of JSON spans two lines.
std::size_t LogCutter::take_object(std::string_view text) {
  std::size_t end = 0;
  for (bool is_in_string = false; end < text.size() && (end == 0 || depth_ > 0); ++end) {
    if (text[end] == '"') is_in_string = !is_in_string;
    if (is_in_string && text[end] == '\\') ++end;
    if (!is_in_string) depth_ += text[end] == '{' ? 1 : text[end] == '}' ? -1 : 0;
  }
  open_->text.append(text.substr(0, end));
  return std::min(end, text.size());
}

void LogCutter::add_line(std::string_view line, std::vector<LogEntry>& entries) {
  ++lines_;
  // The inner lines of an object are indented, so any other shows that it was cut off.
  if (open_ && (line.find_first_not_of(" \t\"}]") == 0 || open_->text.size() > kMostBytesOfAGame))
    finish(entries);
  if (const std::string_view start = past_array_signs(line); !open_ && !start.starts_with('{')) {
    const std::vector<std::string> cells = per_secret_cells(line);
    const bool is_heading = !cells.empty() && cells[2] == "guesses";
    if (!start.empty() && !is_remark(start) && !is_heading)
      entries.push_back({lines_, std::string(io::trim(line))});
    return;
  }
  while (!(line = open_ ? line : past_array_signs(line)).empty()) {
    if (!open_ && !line.starts_with('{')) return entries.push_back({lines_, std::string(line)});
    if (!open_) open_ = LogEntry{lines_};
    line.remove_prefix(take_object(line));
    if (depth_ == 0) finish(entries);
  }
  if (open_) open_->text += '\n';
}

void LogCutter::add_unreadable_line(std::string fault, std::vector<LogEntry>& entries) {
  finish(entries);
  entries.push_back({.line = ++lines_, .fault = std::move(fault)});
}

void LogCutter::finish(std::vector<LogEntry>& entries) {
  if (open_) entries.push_back(std::move(*open_));
  open_.reset();
  depth_ = 0;
}

LoggedGame parse_logged_game(const Game& game, const LogEntry& entry) {
  if (!entry.fault.empty()) throw InputError(entry.fault);
  const bool is_json = entry.text.starts_with('{');
  const std::vector<std::string> cells = per_secret_cells(is_json ? "" : entry.text);
  LoggedGame logged = is_json         ? from_json(game, entry.text)
                      : cells.empty() ? from_clues(game, entry.text)
                                      : from_per_secret(cells);
  if (logged.moves.size() >= kMaxGuesses)
    throw InputError("it has {} guesses or more, which is past the limit", kMaxGuesses);
  return logged;
}

}  // namespace bullpen::engine
