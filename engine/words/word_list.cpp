#include "engine/words/word_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/words/word_rows.hpp"
#include "io/strings.hpp"
#include "io/text_file.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

bool is_digit(char32_t symbol) { return symbol >= '0' && symbol <= '9'; }

// Folded and merged, and without the stress marks of Russian dictionaries, which are no letters.
std::u32string letters_of(std::u32string_view entry, const LetterMerges& merges) {
  std::u32string letters;
  for (const char32_t letter : io::to_code_points(io::fold_case(io::to_utf8(entry)))) {
    if (letter == U'\u0301' && !letters.empty() && letters.back() >= U'а' && letters.back() <= U'ӿ') continue;
    letters += merged_letter(merges, letter);
  }
  return letters;
}

bool repeats_a_letter(std::u32string word) {
  std::sort(word.begin(), word.end());
  return std::adjacent_find(word.begin(), word.end()) != word.end();
}

int only_length(const std::vector<std::u32string>& words, std::string_view source) {
  std::map<std::size_t, std::size_t> counts;
  for (const std::u32string& word : words) ++counts[word.size()];
  if (counts.size() <= 1) return words.empty() ? 0 : static_cast<int>(words.front().size());
  const auto commonest = std::max_element(counts.begin(), counts.end(),
                                          [](const auto& a, const auto& b) { return a.second < b.second; });
  throw InputError(fmt::format("{} holds words of {} to {} letters; choose one length, such as --length {}",
                               source, counts.begin()->first, counts.rbegin()->first, commonest->first));
}

}  // namespace

std::string WordList::summary() const {
  std::vector<std::string> reasons;
  std::size_t count = 0;
  for (const auto& [reason, entries] : dropped) {
    reasons.push_back(fmt::format("{} {}", entries, reason));
    count += entries;
  }
  std::vector<std::string> parts = notes;
  if (count > 0) {
    parts.insert(parts.begin(), fmt::format("kept {} word{} and dropped {} ({})", words.size(),
                                            words.size() == 1 ? "" : "s", count, io::join(reasons, ", ")));
  }
  return io::join(parts, "; ");
}

WordList parse_word_list(std::string_view text, std::string_view source, const WordFilter& filter) {
  WordList list;
  std::vector<std::u32string> candidates;
  const WordLayout layout = for_each_entry(text, [&](std::u32string_view entry) {
    std::u32string word = letters_of(entry, filter.merges);
    if (!std::all_of(word.begin(), word.end(), io::is_letter) &&
        !std::all_of(word.begin(), word.end(), is_digit)) {
      ++list.dropped["with a blank, digit or punctuation"];
    } else if (filter.length != 0 && std::ssize(word) != filter.length) {
      ++list.dropped["of another length"];
    } else if (filter.drop_names && io::to_code_points(io::fold_case(io::to_utf8(entry))) != entry) {
      ++list.dropped["with a capital"];
    } else if (filter.isograms && repeats_a_letter(word)) {
      ++list.dropped["with a repeated letter"];
    } else {
      candidates.push_back(std::move(word));
    }
  });
  list.length = filter.length != 0 ? filter.length : only_length(candidates, source);

  std::sort(candidates.begin(), candidates.end());
  const auto end = std::unique(candidates.begin(), candidates.end());
  if (end != candidates.end()) list.dropped["listed before"] = candidates.end() - end;
  std::for_each(candidates.begin(), end, [&](const auto& word) { list.words.push_back(io::to_utf8(word)); });

  if (layout.heading_rows > 0) list.dropped["in the heading"] = layout.heading_rows;
  if (layout.other_columns) list.notes.emplace_back("only the first word of each row was read");
  if (layout.affix_flags) list.notes.emplace_back("hunspell affixes are not expanded, so only stems count");
  if (list.words.empty()) {
    const std::string summary = list.summary();
    throw InputError(fmt::format("{} holds no word for this game{}; check the file, --length and --isograms",
                                 source, summary.empty() ? "" : ": " + summary));
  }
  return list;
}

WordList read_word_list(const std::string& path, const WordFilter& filter) {
  return parse_word_list(io::read_text(path, kMaxWordListBytes), path, filter);
}

LetterMerges parse_letter_merges(std::string_view text) {
  LetterMerges merges;
  std::set<char32_t> sources;
  std::set<char32_t> targets;
  for (const std::string_view pair : io::split(text, ',')) {
    const std::u32string symbols = io::to_code_points(io::fold_case(io::trim(pair)));
    const bool well_formed =
        symbols.size() == 3 && symbols[1] == '=' && io::is_letter(symbols[0]) && io::is_letter(symbols[2]);
    if (!well_formed || !sources.insert(symbols[0]).second || targets.contains(symbols[0]) ||
        sources.contains(symbols[2])) {
      throw InputError(fmt::format(
          "--merge-letters: {} does not give one letter its final spelling; write pairs such as ё=е,é=e",
          io::in_quotes(pair)));
    }
    targets.insert(symbols[2]);
    merges.emplace_back(symbols[0], symbols[2]);
  }
  return merges;
}

std::string word_list_hash(const Rules& rules, const std::vector<Code>& words) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const Code& word : words) {
    for (const unsigned char byte : rules.text(word) + '\n') hash = (hash ^ byte) * 0x100000001B3;
  }
  return fmt::format("{:016x}", hash);
}

}  // namespace bullpen::engine
