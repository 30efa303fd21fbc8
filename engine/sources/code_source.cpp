// The games whose secrets and guesses are codes, and whose replies come from a feedback rule.
#include <algorithm>
#include <mutex>
#include <numeric>

#include "engine/feedback/rule.hpp"
#include "engine/source.hpp"
#include "engine/table/guess_planes.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

void append_codes(const Rules& rules, bool repeats, Code& code, int position, std::vector<Code>& codes) {
  if (position == rules.length) return codes.push_back(code);
  const int forbidden = position == 0 && rules.pool != Pool::any ? rules.forbidden_leader() : -1;
  const auto filled = code.begin() + position;
  for (int symbol = 0; symbol < std::ssize(rules.alphabet); ++symbol) {
    if (symbol == forbidden || (!repeats && std::find(code.begin(), filled, symbol) != filled)) continue;
    code[position] = static_cast<std::uint8_t>(symbol);
    append_codes(rules, repeats, code, position + 1, codes);
  }
}

std::vector<Code> all_guesses(const Rules& rules) {
  const std::size_t count = rules.count_ids();
  if (rules.family == Family::words) return rules.guess_words;
  std::vector<Code> codes;
  codes.reserve(count);
  Code code{};
  append_codes(rules, rules.guesses_repeat_symbols(), code, 0, codes);
  return codes;
}

// The rule gives the same splits under every relabelling, so one holds if it turns the guesses into
// themselves.
std::optional<SymmetryGroup> group_of(const Rules& rules, const CodeList& list) {
  if (!rules.feedback().rule().traits.unchanged_by_relabelling || rules.pool == Pool::hard)
    return std::nullopt;
  if (rules.family == Family::words) return find_symmetry_group(list, [](auto /*images*/) { return true; });
  SymmetryGroup group{.merges_absent_symbols = rules.guesses_repeat_symbols()};
  group.position_class.fill(1);
  group.symbol_class.fill(1);
  if (rules.pool == Pool::legal && rules.forbidden_leader() >= 0)
    group.position_class[0] = group.symbol_class[rules.forbidden_leader()] = 0;
  return group;
}

class CodeSource final : public Source {
 public:
  explicit CodeSource(const Rules& rules)
      : rules_(rules),
        feedback_(rules.feedback()),
        list_{rules.length, rules.alphabet, all_guesses(rules)},
        group_(group_of(rules, list_)) {}

  std::size_t id_count() const override { return list_.codes.size(); }
  std::size_t guess_count() const override { return list_.codes.size(); }
  bool is_secret(CodeId id) const override {
    const bool all_are_secrets = rules_.family != Family::words && rules_.pool != Pool::any;
    return all_are_secrets || rules_.objection_to_secret(list_.codes[id]).empty();
  }
  std::string text(CodeId id) const override { return rules_.text(list_.codes[id]); }

  std::optional<CodeId> find(std::string_view text) const override {
    const std::optional<Code> code = rules_.try_parse(text);
    return code ? list_.find(*code) : std::nullopt;
  }

  [[noreturn]] void refuse(std::string_view text, bool as_secret, std::string_view place) const override {
    const Code code = rules_.parse(text, place);
    throw InputError("{}: {} {}", place, io::in_quotes(text),
                     as_secret ? rules_.objection_to_secret(code) : rules_.objection_to_guess(code));
  }

  Reply score(CodeId secret, CodeId guess) const override {
    return feedback_.score(list_.codes[secret], list_.codes[guess]);
  }

  // A kernel scores all codes in about the time that scalar code takes for a hundredth of them.
  std::vector<Reply> score_all(Secrets secrets, CodeId guess) const override {
    constexpr std::size_t kMostCodes = 1 << 16;  // so that the planes' memory needs no accounting
    constexpr std::size_t kCodesForEachSecret = 128;
    if (id_count() > std::min(kMostCodes, kCodesForEachSecret * secrets.size()))
      return Source::score_all(secrets, guess);
    std::call_once(has_planes_, [this] {
      std::vector<CodeId> ids(id_count());
      std::iota(ids.begin(), ids.end(), 0);
      planes_.assign(ids);
    });
    const std::size_t width = planes_.width();
    std::vector<std::uint8_t> bytes(2 * width);
    const std::uint8_t* const low = bytes.data();
    const std::uint8_t* const high = low + width;
    feedback_.rule().score_secrets(planes_, list_.codes[guess], bytes.data(), &bytes[width]);
    std::vector<Reply> replies(secrets.size());
    std::ranges::transform(secrets, replies.begin(),
                           [=](CodeId secret) { return low[secret] + kLowReplies * high[secret]; });
    return replies;
  }

  int reply_count() const override { return feedback_.reply_count(); }
  std::string reply_text(Reply reply) const override { return feedback_.text(reply); }
  std::string spoken(Reply reply) const override { return feedback_.rule().spoken(reply, feedback_); }
  std::optional<Reply> parse_reply(std::string_view text) const override {
    return feedback_.parse_reply_alone(text);
  }
  // As Jotto's "all in common" does.
  bool may_mean_win(CodeId /*guess*/, Reply reply) const override { return spoken(reply) == spoken(kWin); }
  std::string notation(CodeId /*guess*/) const override { return feedback_.notation(); }

  Reply label(CodeId secret, CodeId guess) const override { return score(secret, guess); }
  int label_count() const override { return reply_count(); }
  Reply reply_of(CodeId /*guess*/, Reply label) const override { return label; }
  std::unique_ptr<Scorer> make_scorer() const override {
    return std::make_unique<GuessPlanes>(feedback_, list_);
  }

  // Two codes of P different symbols out of C have 2P - C in common at least, which may rule out some
  // replies.
  int most_parts() const override {
    const bool repeats = rules_.family != Family::bulls || rules_.pool == Pool::any;
    const int least_common =
        repeats ? 0 : std::max(0, 2 * rules_.length - static_cast<int>(rules_.alphabet.size()));
    return feedback_.rule().possible_replies(rules_.length, least_common);
  }
  // Guessing a secret tells it from all others.
  CodeId first_alike(CodeId secret) const override { return secret; }
  const CodeList& codes() const override { return list_; }
  const std::optional<SymmetryGroup>& symmetry_group() const override { return group_; }

 private:
  const Rules rules_;
  const Feedback feedback_;
  const CodeList list_;
  const std::optional<SymmetryGroup> group_;
  mutable std::once_flag has_planes_;
  mutable GuessPlanes planes_{feedback_, list_};  // of all codes, in their order
};

}  // namespace

std::shared_ptr<const Source> make_code_source(const Rules& rules) {
  return std::make_shared<CodeSource>(rules);
}

}  // namespace bullpen::engine
