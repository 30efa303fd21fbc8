#include "engine/game/letters.hpp"

#include "io/unicode.hpp"

namespace bullpen::engine {
namespace {

// Unicode lists the syllables by their first consonant, then by their vowel, then by their last consonant or
// none.
constexpr char32_t kFirstSyllable = U'가';
constexpr char32_t kLastSyllable = U'힣';
constexpr std::u32string_view kInitials = U"ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";
constexpr std::u32string_view kVowels = U"ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ";
constexpr std::u32string_view kFinals = U"ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ";
constexpr std::size_t kSyllableEnds = kFinals.size() + 1;

}  // namespace

const std::vector<std::string>& letter_names() {
  static const std::vector<std::string> names = {"code-point", "grapheme", "jamo"};
  return names;
}

std::vector<std::u32string> letters_in(std::u32string_view word, Letter kind) {
  std::vector<std::u32string> letters;
  letters.reserve(word.size());
  std::int32_t state = 0;
  for (const char32_t point : kind == Letter::jamo ? split_jamo(word) : std::u32string(word)) {
    if (kind != Letter::grapheme || letters.empty() ||
        io::is_grapheme_break(letters.back().back(), point, state))
      letters.emplace_back();
    letters.back() += point;
  }
  return letters;
}

std::u32string split_jamo(std::u32string_view word) {
  std::u32string letters;
  for (const char32_t point : word) {
    if (point < kFirstSyllable || point > kLastSyllable) {
      letters += point;
      continue;
    }
    const std::size_t start = (point - kFirstSyllable) / kSyllableEnds;
    const std::size_t end = (point - kFirstSyllable) % kSyllableEnds;
    letters += {kInitials[start / kVowels.size()], kVowels[start % kVowels.size()]};
    if (end > 0) letters += kFinals[end - 1];
  }
  return letters;
}

std::u32string join_jamo(std::u32string_view letters) {
  constexpr std::size_t kNone = std::u32string::npos;
  const auto place = [&](std::u32string_view kind, std::size_t i) {
    return i < letters.size() ? kind.find(letters[i]) : kNone;
  };
  std::u32string word;
  for (std::size_t i = 0; i < letters.size();) {
    if (place(kInitials, i) == kNone || place(kVowels, i + 1) == kNone) {
      word += letters[i++];
      continue;
    }
    // A consonant before a vowel starts the next syllable.
    const bool is_closed = place(kFinals, i + 2) != kNone && place(kVowels, i + 3) == kNone;
    const std::size_t start = place(kInitials, i) * kVowels.size() + place(kVowels, i + 1);
    word += static_cast<char32_t>(kFirstSyllable + start * kSyllableEnds +
                                  (is_closed ? place(kFinals, i + 2) + 1 : 0));
    i += is_closed ? 3 : 2;
  }
  return word;
}

}  // namespace bullpen::engine
