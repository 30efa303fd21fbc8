#include "piles/letter_game.hpp"

#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::piles {

LetterGame::LetterGame(const std::vector<std::string>& words) : beginnings_(1) {
  std::map<std::u32string, std::u32string> spellings;  // by small letters
  for (const std::string& word : words) {
    const std::u32string small = io::to_code_points(io::fold_case(word));
    const std::u32string typed = io::to_code_points(io::compose(word));
    if (small.size() > kMaxWordLetters) {
      throw InputError("the word {} is longer than the limit of {} letters", io::in_quotes(word),
                       kMaxWordLetters);
    }
    if (!small.empty()) spellings.emplace(small, typed.size() == small.size() ? typed : small);
  }
  if (spellings.empty()) throw InputError("the letter game needs words, as in ВОЛК,ВОЛНА");
  for (const auto& [small, typed] : spellings) {
    std::int64_t at = 0;
    for (std::size_t index = 0; index < small.size(); ++index) {
      const std::int64_t next =
          beginnings_[at].longer.emplace(small[index], std::ssize(beginnings_)).first->second;
      if (next == std::ssize(beginnings_)) beginnings_.push_back({beginnings_[at].letters + typed[index]});
      at = next;
    }
    beginnings_[at].is_word = true;
  }
}

Position LetterGame::position_of(std::string_view beginning) const {
  std::int64_t at = 0;
  for (const char32_t letter : io::to_code_points(io::fold_case(beginning))) {
    const auto next = beginnings_[at].longer.find(letter);
    if (next == beginnings_[at].longer.end())
      throw InputError("no listed word begins with {}", io::in_quotes(beginning));
    at = next->second;
  }
  return {at};
}

std::vector<std::string> LetterGame::words() const {
  std::vector<std::string> words;
  for (const Beginning& beginning : beginnings_) {
    if (beginning.is_word) words.push_back(io::to_utf8(beginning.letters));
  }
  return words;
}

void LetterGame::list_moves(PositionView from, Moves& moves) const {
  for (const auto& [letter, next] : beginnings_[from[0]].longer) moves.add({next}, {.amount = next});
}

Ending LetterGame::ending(PositionView position) const {
  return beginnings_[position[0]].is_word ? Ending::last_mover_wins : Ending::none;
}

std::string LetterGame::position_text(PositionView position) const {
  return position[0] == 0 ? "∅" : io::to_utf8(beginnings_[position[0]].letters);
}

output::Value LetterGame::position_value(PositionView position) const {
  return io::to_utf8(beginnings_[position[0]].letters);
}

std::string LetterGame::move_text(const Move& move, Language /*language*/) const {
  return "+" + io::to_utf8({&beginnings_[move.amount].letters.back(), 1});
}

}  // namespace bullpen::piles
