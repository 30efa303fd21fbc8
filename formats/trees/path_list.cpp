#include "formats/trees/path_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/csv.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

void read_comment(std::string_view comment, const std::string& place, PathList& list, int& version) {
  if (comment.starts_with(kTreeSignature)) {
    const std::string_view stated = io::trim(comment.substr(kTreeSignature.size()));
    const std::int64_t number = io::parse_integer(stated).value_or(0);
    if (number < 1 || number > kTreeFormatVersion) {
      throw InputError(
          "{}: this is a tree of format {}, and this program reads up to format {}; update bullpen", place,
          io::in_quotes(stated), kTreeFormatVersion);
    }
    version = static_cast<int>(number);
    return;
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

// The commonest outside quotes and comments. A name that holds another one need not be quoted.
std::string_view separator_of_names(std::string_view text) {
  constexpr std::string_view kSigns = ",;\t";
  std::array<std::size_t, kSigns.size()> counts{};
  for (const std::string_view line : io::split(text, '\n')) {
    bool is_quoted = false;
    for (const char byte : line.starts_with('#') ? "" : line) {
      is_quoted ^= byte == '"';
      if (!is_quoted && kSigns.find(byte) != std::string::npos) ++counts[kSigns.find(byte)];
    }
  }
  return kSigns.substr(std::ranges::max_element(counts) - counts.begin(), 1);
}

std::vector<std::string> named_cells(std::string_view line, std::string_view separator,
                                     const std::string& place) {
  std::vector<std::string> found;
  io::for_each_csv_row(line, separator, [&](int /*line*/, std::vector<std::string>& row) {
    found.swap(row);
    return true;
  });
  std::erase_if(found, [](const std::string& cell) { return io::trim(cell).empty(); });
  if (found.size() > kMaxGuesses + 1)
    throw InputError("{}: a line holds at most {} guesses; write one secret a line", place, kMaxGuesses);
  for (std::string& cell : found) cell = std::string(io::trim(cell));
  return found;
}

// A spreadsheet puts a header line in quotes, and a name may start with the sign too.
bool is_quoted_header(std::string_view line, std::string_view separator, const std::string& place) {
  return line.starts_with("\"#") && line.find(": ") != std::string::npos &&
         named_cells(line, separator, place).size() == 1;
}

PathList read_lines(std::string_view text, std::string_view source, const RunControl& control, int version) {
  PathList list;
  std::string_view separator;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string_view line = io::trim(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    if (line.empty()) continue;
    control.throw_if_stopped();
    const std::string place = fmt::format("{}:{}", source, number);
    if (version > 1 && separator.empty())
      separator = separator_of_names({line.data(), text.data() + text.size()});
    if (line.starts_with('#') ||
        (version == 1 ? line.starts_with("\"#") : is_quoted_header(line, separator, place))) {
      const std::string_view unpadded =
          line.substr(0, line.find_last_not_of(line[0] == '"' ? ",;\t\"" : ",;\t") + 1);
      read_comment(io::trim(unpadded.substr(unpadded.find('#') + 1)), place, list, version);
    } else if (auto guesses = version == 1 ? cells(line, place) : named_cells(line, separator, place);
               !guesses.empty()) {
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
      if (text.size() <= kMaxNameBytes) continue;
      throw InputError("{}: {} is too long for any game; {}", place, io::in_quotes(text), kTreeForms);
    }
  }
  plays.push_back(std::move(play));
}

void PathList::add_known(Play& so_far, const std::string& secret) {
  Play play{++so_far.line, so_far.guesses, so_far.replies};
  play.guesses.push_back(secret);
  add(std::move(play), fmt::format("play {}", so_far.line));
}

std::vector<HeaderLine> parse_tree_header(std::string_view comments, std::string_view source) {
  return read_lines(comments, source, {}, 1).header;
}

PathList parse_path_list(std::string_view text, std::string_view source, const RunControl& control,
                         int version) {
  PathList list = read_lines(text, source, control, version);
  if (list.plays.empty()) throw InputError("{} holds no tree; {}", source, kTreeForms);
  return list;
}

std::string path_list_text(const Game& game, const StrategyTree& tree,
                           const std::vector<HeaderLine>& header) {
  std::vector<std::pair<CodeId, std::string>> lines;
  const auto cell = [&](CodeId id) {
    return game.rules().table ? io::csv_cell(game.text(id), " ,;#") : game.text(id);
  };
  for_each_play(tree, [&](CodeId secret, std::span<const Turn> turns) {
    std::string line;
    for (const Turn& turn : turns.first(turns.size() - (game.rules().ending == Ending::named ? 1 : 0)))
      line += cell(turn.guess) + ',';
    line += cell(secret);
    // Readers trim names, so a blank keeps a lone "#1: Name" from passing for a header line.
    if (is_quoted_header(line, ",", "the tree")) line.insert(1, " ");
    lines.emplace_back(secret, game.rules().as_stored(line + '\n'));
  });
  std::ranges::sort(lines);

  std::string text = fmt::format("# {}{}\n", kTreeSignature, tree_version(game));
  for (const HeaderLine& line : header)
    text += fmt::format("# {}: {}\n", line.key, io::printable(line.value));
  for (const auto& line : lines) text += line.second;
  return text;
}

}  // namespace bullpen::engine
