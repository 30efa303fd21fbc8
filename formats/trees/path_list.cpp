#include "formats/trees/path_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

void read_comment(std::string_view comment, const std::string& place, PathList& list) {
  if (comment.starts_with(kTreeSignature)) {
    const std::string_view version = io::trim(comment.substr(kTreeSignature.size()));
    if (io::parse_integer(version) == kTreeFormatVersion) return;
    throw InputError("{}: this is a tree of format {}, and this program reads format {}; update bullpen",
                     place, io::in_quotes(version), kTreeFormatVersion);
  }
  const std::size_t colon = comment.find(':');
  if (colon == std::string::npos || !list.plays.empty()) return;
  list.header.push_back(
      {std::string(io::trim(comment.substr(0, colon))), std::string(io::trim(comment.substr(colon + 1)))});
}

// Spreadsheets save the list with semicolons or tabs, quote its cells, and pad short rows with empty ones.
std::vector<std::string> cells(std::string_view line, const std::string& place) {
  constexpr std::string_view kBetween = ",;\t \"";
  std::vector<std::string> found;
  for (std::size_t start = 0; (start = line.find_first_not_of(kBetween, start)) != std::string::npos;) {
    const std::size_t end = std::min(line.find_first_of(kBetween, start), line.size());
    if (line[start] == '#') break;
    if (found.size() == kMaxGuesses)
      throw InputError("{}: a line holds at most {} guesses; write one secret a line", place, kMaxGuesses);
    found.emplace_back(line.substr(start, end - start));
    start = end;
  }
  return found;
}

PathList read_lines(std::string_view text, std::string_view source, const RunControl& control) {
  PathList list;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string_view line = io::trim(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    if (line.empty()) continue;
    control.throw_if_stopped();
    const std::string place = fmt::format("{}:{}", source, number);
    if (line.starts_with('#') || line.starts_with("\"#")) {
      const std::string_view unpadded =
          line.substr(0, line.find_last_not_of(line[0] == '"' ? ",;\t\"" : ",;\t") + 1);
      read_comment(io::trim(unpadded.substr(unpadded.find('#') + 1)), place, list);
    } else if (auto guesses = cells(line, place); !guesses.empty()) {
      list.add({number, std::move(guesses)}, place);
    }
  }
  return list;
}

}  // namespace

const std::string* PathList::header_value(std::string_view key) const {
  const auto match = std::ranges::find_if(header, [&](const HeaderLine& line) { return line.key == key; });
  return match == header.end() ? nullptr : &match->value;
}

void PathList::add(Play play, std::string_view place) {
  guess_count += play.guesses.size();
  if (plays.size() == kMaxCodes || guess_count > kMaxTreeGuesses) {
    throw InputError("{}: a tree has at most {} lines and {} guesses in all", place, kMaxCodes,
                     kMaxTreeGuesses);
  }
  for (const auto* texts : {&play.guesses, &play.replies}) {
    for (const std::string& text : *texts) {
      if (text.size() <= kMaxGuessBytes) continue;
      throw InputError("{}: {} is too long for any game; {}", place, io::in_quotes(text), kTreeForms);
    }
  }
  plays.push_back(std::move(play));
}

std::vector<HeaderLine> parse_tree_header(std::string_view comments, std::string_view source) {
  return read_lines(comments, source, {}).header;
}

PathList parse_path_list(std::string_view text, std::string_view source, const RunControl& control) {
  PathList list = read_lines(text, source, control);
  if (list.plays.empty()) throw InputError("{} holds no tree; {}", source, kTreeForms);
  return list;
}

std::string path_list_text(const Game& game, const StrategyTree& tree,
                           const std::vector<HeaderLine>& header) {
  std::vector<std::pair<CodeId, std::string>> lines;
  for_each_play(tree, [&](std::span<const Turn> turns) {
    std::string line;
    for (const Turn& turn : turns) line += game.text(turn.guess) + (turn.reply == kWin ? '\n' : ',');
    lines.emplace_back(turns.back().guess, game.rules().as_stored(std::move(line)));
  });
  std::ranges::sort(lines);

  std::string text = fmt::format("# {}{}\n", kTreeSignature, kTreeFormatVersion);
  for (const HeaderLine& line : header)
    text += fmt::format("# {}: {}\n", line.key, io::printable(line.value));
  for (const auto& line : lines) text += line.second;
  return text;
}

}  // namespace bullpen::engine
