#include "formats/words/word_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/words/cells.hpp"
#include "formats/words/word_column.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

// Folded and merged.
std::u32string letters_of(std::string_view entry, const WordFilter& filter, bool is_turkish) {
  std::u32string letters = io::to_code_points(without_stress_marks(fold_word(entry, is_turkish)));
  // Jamo are merged one by one.
  if (filter.letter == Letter::jamo) letters = split_jamo(letters);
  for (char32_t& letter : letters)
    letter = io::is_letter(letter) ? merged_letter(filter.merges, letter) : io::narrow(letter);
  return letters;
}

// A stray İstanbul does not make a list Turkish.
bool looks_turkish(const std::vector<std::string>& entries) {
  std::size_t turkish = 0;
  std::size_t any = 0;
  for (const std::string& entry : entries) {
    turkish += has_turkish_i(entry) ? 1 : 0;
    any += entry.find_first_of("Ii") != std::string::npos ? 1 : 0;
  }
  return turkish > 0 && 10 * turkish >= any;
}

// A list is of words, of digits such as PINs, or of other codes such as equations: whichever it has most of.
CellKind kind_of_list(const std::vector<std::string>& entries) {
  constexpr std::size_t kSample = 2000;
  std::map<CellKind, std::size_t> counts;
  for (std::size_t i = 0; i < entries.size(); i += 1 + entries.size() / kSample)
    ++counts[kind_of(entries[i])];
  const std::size_t codes = counts[CellKind::code] + counts[CellKind::number];
  if (counts[CellKind::word] >= std::max(codes, counts[CellKind::digits])) return CellKind::word;
  return counts[CellKind::digits] > 10 * codes ? CellKind::digits : CellKind::code;
}

bool repeats_a_letter(const std::u32string& word, Letter kind) {
  std::vector<std::u32string> letters = letters_in(word, kind);
  std::ranges::sort(letters);
  return std::ranges::adjacent_find(letters) != letters.end();
}

std::size_t count_letters(const std::u32string& word, Letter kind) {
  return kind == Letter::code_point ? word.size() : letters_in(word, kind).size();
}

int only_length(const std::vector<std::u32string>& words, Letter kind, std::string_view source,
                const Notes& notes) {
  std::map<std::size_t, std::size_t> counts;
  for (const std::u32string& word : words) ++counts[count_letters(word, kind)];
  if (counts.size() <= 1) return words.empty() ? 0 : static_cast<int>(counts.begin()->first);
  const auto commonest =
      std::ranges::max_element(counts, [](const auto& a, const auto& b) { return a.second < b.second; });
  throw InputError("{} holds words of {} to {} letters; choose one length, such as --length {}{}", source,
                   counts.begin()->first, counts.rbegin()->first, commonest->first,
                   notes.lines.empty() ? "" : " (" + io::join(notes.lines, "; ") + ")");
}

}  // namespace

std::string WordList::summary() const {
  std::vector<std::string> reasons;
  std::size_t count = 0;
  for (const auto& [reason, entries] : dropped) {
    reasons.push_back(fmt::format("{} {}", entries, reason));
    count += entries;
  }
  std::vector<std::string> parts = notes.lines;
  if (count > 0) {
    parts.insert(parts.begin(), fmt::format("kept {} word{} and dropped {} ({})", words.size(),
                                            words.size() == 1 ? "" : "s", count, io::join(reasons, ", ")));
  }
  return io::join(parts, "; ");
}

WordList parse_word_list(std::string_view text, std::string_view source, const WordFilter& filter,
                         const RunControl& control) {
  WordList list;
  const std::vector<std::string> entries = read_entries(text, source, filter, list.notes, control);
  const CellKind kind = kind_of_list(entries);
  list.is_turkish = filter.is_turkish || looks_turkish(entries);
  const auto any_ends_with = [&](std::string_view letter) {
    return std::ranges::any_of(entries, [&](const std::string& entry) { return entry.ends_with(letter); });
  };
  list.has_final_sigma = !any_ends_with("σ") || any_ends_with("ς");
  bool has_affix_flags = false;
  std::vector<std::u32string> candidates;
  for (const std::string& cell : entries) {
    control.throw_if_stopped();
    const std::string_view entry = kind == CellKind::word ? without_affix_flags(cell) : cell;
    has_affix_flags |= entry.size() < cell.size();
    std::u32string word = letters_of(entry, filter, list.is_turkish);
    if (kind == CellKind::code ? !std::ranges::all_of(word, can_be_a_symbol) : kind_of(entry) != kind) {
      ++list.dropped[kind == CellKind::digits ? "with more than digits"
                                              : "with a blank, digit or punctuation"];
    } else if (filter.length != 0 && std::cmp_not_equal(count_letters(word, filter.letter), filter.length)) {
      ++list.dropped["of another length"];
    } else if (filter.drop_names && io::fold_case(entry) != entry) {
      ++list.dropped["with a capital"];
    } else if (filter.isograms && repeats_a_letter(word, filter.letter)) {
      ++list.dropped["with a repeated letter"];
    } else {
      candidates.push_back(std::move(word));
    }
  }
  list.length =
      filter.length != 0 ? filter.length : only_length(candidates, filter.letter, source, list.notes);

  std::ranges::sort(candidates);
  const auto end = std::unique(candidates.begin(), candidates.end());
  if (end != candidates.end()) list.dropped["listed before"] = candidates.end() - end;
  std::for_each(candidates.begin(), end, [&](const auto& word) { list.words.push_back(io::to_utf8(word)); });

  if (has_affix_flags) list.notes.add("hunspell affixes are not expanded, so only stems count");
  if (kind == CellKind::code) list.notes.add("most entries are no words, so they were read as codes");
  if (list.words.empty()) {
    const std::string summary = list.summary();
    throw InputError("{} holds no word for this game{}; check the file, --column, --length and --isograms",
                     source, summary.empty() ? "" : ": " + summary);
  }
  return list;
}

LetterMerges parse_letter_merges(std::string_view text) {
  LetterMerges merges;
  std::set<char32_t> sources;
  std::set<char32_t> targets;
  for (const std::string_view pair : io::split(text, ',')) {
    const std::u32string symbols = io::to_code_points(io::fold_case(io::trim(pair)));
    const bool well_formed =
        symbols.size() == 3 && symbols[1] == '=' && io::is_letter(symbols[0]) && io::is_letter(symbols[2]);
    // The two sigmas are one letter already.
    if (well_formed && symbols == U"σ=σ") continue;
    if (!well_formed || !sources.insert(symbols[0]).second || targets.contains(symbols[0]) ||
        sources.contains(symbols[2])) {
      throw InputError(
          "--merge-letters: {} does not give one letter its final spelling; write pairs such as ё=е,é=e",
          io::in_quotes(pair));
    }
    targets.insert(symbols[2]);
    merges.emplace_back(symbols[0], symbols[2]);
  }
  return merges;
}

std::string word_list_hash(const Rules& rules, const std::vector<Code>& words) {
  std::uint64_t hash = io::kFnvStart;
  for (const Code& word : words) hash = io::fnv1a(rules.as_stored(rules.text(word)) + '\n', hash);
  return fmt::format("{:016x}", hash);
}

}  // namespace bullpen::engine
