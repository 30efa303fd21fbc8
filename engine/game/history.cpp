#include "engine/game/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "engine/sources/reply_table.hpp"
#include "io/csv.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

using ClueMask = std::uint64_t;

using Text = std::u32string_view;

constexpr Text kBetween = U" \t\r\n;";

Text past(Text text, Text set) { return text.substr(std::min(text.find_first_not_of(set), text.size())); }

// Reads the clues of codes one after another. A reply may hold blanks, as "+1 -2" does, and the sign between
// a guess and its reply may be missing, so a reply is the longest run of words that is one and that the next
// guess can follow.
class ClueReader {
 public:
  ClueReader(const Rules& rules, std::string_view text)
      : rules_(rules), text_(io::to_code_points(io::compose(text))) {
    for (char32_t& point : text_) point = is_symbol(point) ? point : io::narrow(point);
    rest_ = past(text_, kBetween);
  }

  bool is_done() const { return rest_.empty(); }

  Clue take() {
    start_ = rest_;
    std::string guess = io::to_utf8(guess_at(rest_));
    rest_ = past(rest_.substr(guess_at(rest_).size()), kBetween);
    for (const Text sign : {U"=", U":", U"->", U"→"}) {
      if (rest_.starts_with(sign)) rest_ = past(rest_.substr(sign.size()), kBetween);
    }
    reply_ = take_reply();
    const Text word = reply_ ? Text() : rest_.substr(0, rest_.find_first_of(kBetween));
    start_.remove_suffix(rest_.size() - word.size());
    rest_ = past(rest_.substr(word.size()), kBetween);
    return {std::move(guess), reply_ ? rules_.feedback().text(*reply_) : io::to_utf8(word)};
  }

  // For the clue that was taken last.
  Clue checked(const Clue& clue) const {
    if (!reply_) {
      throw InputError("--history: {} is no clue; write GUESS=REPLY, the reply being {}",
                       io::in_quotes(io::to_utf8(start_)), rules_.feedback().notation());
    }
    const Code guess = rules_.parse(clue.guess, "--history");
    if (const std::string objection = rules_.objection_to_guess(guess); !objection.empty())
      throw InputError("--history: {} {}", io::in_quotes(clue.guess), objection);
    return {rules_.text(guess), clue.reply};
  }

 private:
  bool is_symbol(char32_t point) const { return rules_.alphabet.find(point) != Text::npos; }

  bool has_length(Text guess) const {
    return std::ssize(rules_.symbols_in(io::to_utf8(guess))) == rules_.length;
  }

  // An equation holds a "=" of its own.
  Text guess_at(Text text) const {
    std::size_t end = 0;
    for (; end < text.size() && kBetween.find(text[end]) == Text::npos; ++end) {
      const bool is_sign = Text(U"=:→").find(text[end]) != Text::npos || text.substr(end).starts_with(U"->");
      if (is_sign && (!is_symbol(text[end]) || std::cmp_greater_equal(end, rules_.length))) break;
    }
    return text.substr(0, end);
  }

  std::optional<Reply> take_reply() {
    constexpr int kMostWords = kMaxLength;
    std::optional<Reply> reply;
    Text after = rest_;
    for (std::size_t end = 0, words = 0; end < rest_.size() && words < kMostWords; ++words) {
      end = std::min(rest_.find_first_of(kBetween, rest_.find_first_not_of(kBetween, end)), rest_.size());
      if (rest_.substr(0, end).find('=') != Text::npos) break;  // that word is the next clue
      const Text next = past(rest_.substr(end), kBetween);
      const auto read =
          rules_.feedback().parse_typed(io::to_utf8(rest_.substr(0, rest_[end - 1] == ',' ? end - 1 : end)));
      // A shorter reply stands unless this one leaves something that can be a guess.
      if (!read || (reply && !next.empty() && !has_length(guess_at(next)))) continue;
      reply = read;
      after = next;
    }
    rest_ = after;
    return reply;
  }

  const Rules& rules_;
  std::u32string text_;
  Text rest_;
  Text start_;  // the last clue, up to the end of its reply
  std::optional<Reply> reply_;
};

// The same for a table. Where quotes are left out, a name or a reply is the longest text that is one.
class TableClueReader {
 public:
  TableClueReader(const Source& source, std::string_view text) : source_(source), rest_(text) { skip(); }

  bool is_done() const { return rest_.empty(); }

  Clue take() {
    start_ = rest_;
    Clue clue{take_cell("=", [&](std::string_view text) { return text != start_ && is_guess(text); })};
    rest_ = io::trim(rest_);
    has_sign_ = rest_.starts_with('=');
    if (has_sign_) {
      rest_ = io::trim(rest_.substr(1));
      clue.reply =
          take_cell(" \t\r\n;,", [&](std::string_view own) { return source_.parse_reply(own).has_value(); });
    }
    skip();
    return clue;
  }

  Clue checked(const Clue& clue) const {
    if (!has_sign_) throw InputError("--history: {} is no clue; write GUESS=REPLY", io::in_quotes(start_));
    if (!is_guess(clue.guess)) source_.refuse(clue.guess, false, "--history");
    const CodeId guess = *source_.find(clue.guess);
    const std::optional<Reply> reply = source_.parse_reply(clue.reply);
    if (!reply) {
      throw InputError("--history: {} is no reply to {}; give {}", io::in_quotes(clue.reply),
                       io::in_quotes(clue.guess), source_.notation(guess));
    }
    return {source_.text(guess), source_.reply_text(*reply)};
  }

 private:
  bool is_guess(std::string_view text) const {
    return source_.find(text).value_or(kMaxCodes) < source_.guess_count();
  }

  void skip() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n;,"), rest_.size())); }

  // It ends before one of the `ends`: the first, unless a later one makes a text that is valid.
  std::string take_cell(std::string_view ends, const std::function<bool(std::string_view)>& is_valid) {
    if (std::optional<std::string> quoted = io::take_quoted(rest_)) return *quoted;
    const auto end_from = [&](std::size_t at) {
      return std::min(rest_.find_first_of(ends, at), rest_.size());
    };
    std::size_t length = end_from(0);
    for (std::size_t end = length; end < std::min(rest_.size(), kMaxNameBytes);) {
      end = end_from(end + 1);
      if (is_valid(rest_.substr(0, end))) length = end;
    }
    return std::string(std::exchange(rest_, rest_.substr(length)).substr(0, length));
  }

  const Source& source_;
  std::string_view rest_;
  std::string_view start_;  // from the last clue on
  bool has_sign_ = false;
};

// The reader takes the longest text that is valid. So a cell also needs quotes if it and the sign that
// follows it begin another one, and the rest of that could be what is written next.
std::string cell_of(const std::string& text, std::string_view signs, const std::set<std::string>& others,
                    char next) {
  const std::string start = io::fold_case(text) + next;
  const auto other = others.lower_bound(start);
  const bool may_run_on = other != others.end() && other->starts_with(start);
  return may_run_on ? io::in_csv_quotes(text) : io::csv_cell(text, signs);
}

template <class Reader>
std::vector<Clue> read_clues(Reader reader) {
  std::vector<Clue> clues;
  for (; !reader.is_done(); clues.push_back(reader.checked(reader.take()))) {
    if (clues.size() == kMaxClues) throw InputError("--history takes at most {} clues", kMaxClues);
  }
  return clues;
}

template <class Reader>
std::vector<Clue> split_clues(Reader reader) {
  std::vector<Clue> clues;
  while (!reader.is_done() && clues.size() < kMaxGuesses) clues.push_back(reader.take());
  return clues;
}

// Drops clues one at a time for as long as every secret still breaks one of the rest.
ClueMask clashing_clues(const std::set<ClueMask>& broken, std::size_t count) {
  ClueMask kept = count == kMaxClues ? ~ClueMask{0} : (ClueMask{1} << count) - 1;
  for (std::size_t i = 0; i < count; ++i) {
    const ClueMask fewer = kept & ~(ClueMask{1} << i);
    if (std::ranges::all_of(broken, [&](ClueMask mask) { return (mask & fewer) != 0; })) kept = fewer;
  }
  return kept;
}

}  // namespace

std::vector<Clue> parse_history(const Rules& rules, std::string_view text) {
  if (text.empty()) return {};
  return rules.table ? read_clues(TableClueReader(*Source::make(rules), text))
                     : read_clues(ClueReader(rules, text));
}

std::vector<Clue> split_history(const Game& game, std::string_view text) {
  return game.rules().table ? split_clues(TableClueReader(game.source(), text))
                            : split_clues(ClueReader(game.rules(), text));
}

std::string history_text(const Rules& rules, std::span<const Clue> clues) {
  const auto text_of = [&](const Clue& clue) {
    if (!rules.table) return clue.guess + "=" + clue.reply;
    return cell_of(clue.guess, " ,;=", rules.table->names_with_signs(), '=') + "=" +
           cell_of(clue.reply, " ;=", rules.table->replies_with_signs(), ' ');
  };
  return io::join(io::texts_of(clues, text_of), " ");
}

std::string explain_contradiction(const Game& game, Secrets secrets, std::span<const Turn> clues) {
  constexpr std::size_t kMostCorrections = 24;
  if (clues.size() > kMaxClues) clues = clues.last(kMaxClues);
  std::set<ClueMask> broken;
  std::set<std::pair<int, Reply>> corrections;
  for (const CodeId secret : secrets) {
    ClueMask mask = 0;
    for (std::size_t i = 0; i < clues.size(); ++i) {
      if (game.score(secret, clues[i].guess) != clues[i].reply) mask |= ClueMask{1} << i;
    }
    broken.insert(mask);
    if (!std::has_single_bit(mask)) continue;
    const int wrong = std::countr_zero(mask);
    if (const Reply reply = game.score(secret, clues[wrong].guess); reply != kWin)
      corrections.emplace(wrong, reply);
  }

  const ClueMask clash = clashing_clues(broken, clues.size());
  std::vector<std::string> clashing;
  for (std::size_t i = 0; i < clues.size(); ++i) {
    if ((clash >> i & 1) != 0) clashing.push_back(game.clues_text(clues.subspan(i, 1)));
  }
  std::vector<std::string> mends;
  for (const auto& [index, reply] : corrections) {
    const Turn corrected{clues[index].guess, reply};
    if (mends.size() < kMostCorrections) mends.push_back(game.clues_text({&corrected, 1}));
  }
  const std::size_t more = corrections.size() - mends.size();
  const std::string mend =
      mends.empty() ? "no single correction would leave one, so check every reply"
                    : "any one of these corrections would leave a secret: " + io::join(mends, " ") +
                          (more > 0 ? fmt::format(" and {} more", more) : "");
  return fmt::format("no secret fits: {} {}; {}", io::join(clashing, " and "),
                     clashing.size() == 1 ? "cannot be true" : "cannot all be true", mend);
}

}  // namespace bullpen::engine
