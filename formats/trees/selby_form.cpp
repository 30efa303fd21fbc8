#include "formats/trees/selby_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

struct Marks {
  std::string_view letters;
  std::size_t number;
};

std::string_view take_word(std::string_view& line) {
  line = io::trim(line);
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line.remove_prefix(word.size());
  return word;
}

std::optional<Marks> as_marks(std::string_view word) {
  const std::size_t end = word.find_first_not_of("BGYbgy");
  if (end == 0 || end == std::string::npos) return std::nullopt;
  const auto number = io::parse_integer(word.substr(end));
  if (!number || *number < 1 || *number > kMaxGuesses) return std::nullopt;
  return Marks{word.substr(0, end), static_cast<std::size_t>(*number)};
}

// `play` comes in as the line above. The numbers say where this one parts from it, so columns do not matter.
void read_line(std::string_view line, const std::string& place, Play& play) {
  for (bool first = true; !io::trim(line).empty(); first = false) {
    const std::string_view word = take_word(line);
    const bool same_guess = first && as_marks(word);
    const auto marks = as_marks(same_guess ? word : take_word(line));
    const std::size_t next = play.guesses.size() + (same_guess ? 0 : 1);
    if (!marks || marks->number > next || (!first && marks->number != next)) {
      throw InputError(
          "{}: {} does not continue the game; write each guess with its marks and "
          "number, as in 'salet BBYBG1'",
          place, io::in_quotes(word));
    }
    play.guesses.resize(marks->number);
    play.replies.resize(marks->number);
    if (!same_guess) play.guesses.back() = word;
    play.replies.back() = marks->letters;
  }
}

}  // namespace

bool starts_like_selby_form(std::string_view text) {
  std::string_view line = text.substr(0, text.find('\n'));
  take_word(line);
  const auto marks = as_marks(take_word(line));
  return marks && marks->number == 1;
}

PathList parse_selby_form(std::string_view text, std::string_view source) {
  PathList list;
  Play play{};
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(whole.size() + 1, text.size()));
    const std::string_view line = whole.substr(0, whole.find('#'));
    if (io::trim(line).empty()) continue;
    const std::string place = fmt::format("{}:{}", source, number);
    play.line = number;
    read_line(line, place, play);
    list.add(play, place);
  }
  return list;
}

}  // namespace bullpen::engine
