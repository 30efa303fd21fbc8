#include "formats/trees/written_replies.hpp"

#include <algorithm>

#include "formats/trees/path_list.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

std::optional<CodeId> find_guess(const Game& game, std::string_view text) { return game.source().find(text); }

std::optional<Reply> find_reply(const Game& game, std::string_view text) {
  const std::optional<Reply> reply = game.source().parse_reply(text);
  const bool has_brackets = text.size() > 2 && text.starts_with('(') && text.ends_with(')');
  return reply || !has_brackets ? reply : game.source().parse_reply(text.substr(1, text.size() - 2));
}

Play with_replies_apart(const Game& game, const Play& written) {
  Play play{.line = written.line};
  const std::vector<std::string>& cells = written.guesses;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    std::string cell = cells[i];
    if (const std::size_t sign = cell.find_last_of("=:");
        sign != std::string::npos && find_guess(game, cell.substr(0, sign))) {
      play.guesses.push_back(cell.substr(0, sign));
      cell.erase(0, sign + 1);
    }
    const bool has_reply = play.replies.size() == play.guesses.size();
    if (!play.guesses.empty() && !find_guess(game, cell)) {
      if (cell.empty() || cell == "->" || cell == "→" || (has_reply && io::parse_integer(cell))) continue;
      // The comma of "1,2" has made two cells of it.
      const bool may_pair = i + 1 < cells.size() && !find_guess(game, cells[i + 1]);
      const std::optional<Reply> pair = may_pair ? find_reply(game, cell + ',' + cells[i + 1]) : std::nullopt;
      if (const auto reply = pair ? pair : find_reply(game, cell); reply && !has_reply) {
        play.replies.resize(play.guesses.size());
        play.replies.back() = game.reply_text(*reply);
        i += pair ? 1 : 0;
        continue;
      }
    }
    play.guesses.push_back(cell);
  }
  return play;
}

// Whether the last guess gives the replies that lead to it. If that cannot be told, the verifier will say
// why.
bool can_end_here(const Game& game, const Play& play) {
  const std::optional<CodeId> secret = find_guess(game, play.guesses.back());
  if (!secret) return true;
  if (!game.source().is_secret(*secret)) return false;
  for (std::size_t i = 0; i < play.replies.size(); ++i) {
    const auto guess = find_guess(game, play.guesses[i]);
    const auto reply = game.source().parse_reply(play.replies[i]);
    if (guess && reply && game.score(*secret, *guess) != *reply) return false;
  }
  return std::ranges::binary_search(game.secrets(), *secret);
}

}  // namespace

std::vector<Play> with_replies_apart(const Game& game, const std::vector<Play>& plays,
                                     const RunControl& control) {
  std::vector<Play> sorted;
  for (const Play& play : plays) {
    control.throw_if_stopped();
    const bool is_fence = play.guesses[0].starts_with("```") && !find_guess(game, play.guesses[0]);
    if (!is_fence) sorted.push_back(with_replies_apart(game, play));
  }
  // A table's heading holds no guess. Were it a play after all, its secret would be reported as missing.
  constexpr std::ptrdiff_t kMostHeadingRows = 6;
  const auto holds_a_guess = [&](const Play& play) {
    return std::ranges::any_of(play.guesses,
                               [&](const auto& cell) { return find_guess(game, cell).has_value(); });
  };
  const auto top_end = sorted.begin() + std::min(kMostHeadingRows, std::ssize(sorted));
  const auto first = std::find_if(sorted.begin(), top_end, holds_a_guess);
  if (first != top_end && find_guess(game, first->guesses[0])) sorted.erase(sorted.begin(), first);
  return sorted;
}

std::vector<Play> with_plain_replies(const Game& game, const std::vector<Play>& plays,
                                     const RunControl& control) {
  std::vector<Play> kept;
  for (Play play : plays) {
    control.throw_if_stopped();
    for (std::string& text : play.replies) {
      if (const auto reply = find_reply(game, text)) text = game.reply_text(*reply);
    }
    if (game.rules().ending == Ending::known) {
      if (!play.may_go_on) kept.push_back(std::move(play));
      continue;
    }
    // A branch for the winning reply only repeats the play that ends at its guess.
    if (const std::size_t turns = play.replies.size(); turns > 0 &&
                                                       play.replies.back() == game.reply_text(kWin) &&
                                                       play.guesses.back() == play.guesses[turns - 1]) {
      continue;
    }
    if (!play.may_go_on || can_end_here(game, play)) kept.push_back(std::move(play));
  }
  return kept;
}

bool look_like_plays(const Game& game, const std::vector<Play>& plays) {
  const auto is_play = [&](const Play& play) {
    const std::size_t length = io::to_code_points(play.guesses[0]).size();
    const auto is_code = [&](const std::string& cell) {
      const std::u32string symbols = io::to_code_points(cell);
      return symbols.size() == length && std::ranges::all_of(symbols, [&](char32_t symbol) {
               return io::is_letter(symbol) || (symbol >= '0' && symbol <= '9') ||
                      game.rules().alphabet.find(symbol) != std::string::npos;
             });
    };
    // Every play opens with one guess, so the lines of an outline, which do not, are no plays.
    const bool opens_alike = length == io::to_code_points(plays[plays.size() / 2].guesses[0]).size();
    return opens_alike && std::ranges::all_of(play.guesses, is_code);
  };
  return !plays.empty() && 2 * std::ranges::count_if(plays, is_play) >= std::ssize(plays);
}

}  // namespace bullpen::engine
