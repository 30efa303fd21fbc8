#include "engine/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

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

bool allows_repeats(const Rules& rules) {
  return rules.family == Family::mastermind || rules.pool == Pool::any;
}

std::vector<Code> all_guesses(const Rules& rules) {
  const std::size_t count = count_codes(rules);
  if (rules.family == Family::words) return rules.guess_words;
  std::vector<Code> codes;
  codes.reserve(count);
  Code code{};
  append_codes(rules, allows_repeats(rules), code, 0, codes);
  return codes;
}

// How often a code holds each of its symbols, the commonest first. No relabelling changes that.
Code pattern_of(const Code& code, int length) {
  Code copies{};
  for (int i = 0; i < length; ++i)
    ++copies[std::find(code.begin(), code.begin() + i, code[i]) - code.begin()];
  std::ranges::sort(copies, std::greater<>());
  return copies;
}

}  // namespace

std::size_t count_codes(const Rules& rules) {
  double count = 1;
  for (int i = 0; i < rules.length; ++i)
    count *= static_cast<double>(rules.alphabet.size() - (allows_repeats(rules) ? 0 : i));
  if (rules.family == Family::words) count = static_cast<double>(rules.guess_words.size());
  if (count > kMaxCodes) {
    throw InputError(
        "{} is too large: it has {:.0f} codes, and the limit is {}; use fewer positions "
        "or symbols",
        rules.name(), count, kMaxCodes);
  }
  return static_cast<std::size_t>(count);
}

Game::Game(Rules rules) : rules_(std::move(rules)), feedback_(rules_.feedback()) {
  rules_.validate();
  history_ = parse_history(rules_, rules_.history);
  rules_.history = engine::history_text(rules_, history_);
  codes_ = all_guesses(rules_);

  const bool all_are_secrets = rules_.family != Family::words && rules_.pool != Pool::any;
  const auto is_secret = [&](const Code& code) {
    return all_are_secrets || rules_.objection_to_secret(code).empty();
  };
  for (CodeId id = 0; id < codes_.size(); ++id) {
    if (fits(feedback_, codes_[id], history_) && is_secret(codes_[id])) secrets_.push_back(id);
  }
  if (secrets_.empty()) {
    std::vector<Code> all;
    std::copy_if(codes_.begin(), codes_.end(), std::back_inserter(all), is_secret);
    const auto fitting =
        std::ranges::find_if(codes_, [&](const Code& code) { return fits(feedback_, code, history_); });
    // The replies may all be right, and the list of secrets be wrong.
    const std::string other = fitting == codes_.end()
                                  ? ""
                                  : fmt::format("{} fits every clue, but it is no secret: it {}; otherwise ",
                                                rules_.text(*fitting), rules_.objection_to_secret(*fitting));
    throw InputError("--history: " + other + explain_contradiction(rules_, all, history_));
  }
  for (const Clue& clue : history_) {
    if (clue.reply != kWin) continue;
    throw InputError("--history: {} has already won the game; leave that clue out",
                     engine::history_text(rules_, {&clue, 1}));
  }

  if (rules_.first.empty()) return;
  first_ = parse_guess(rules_.first, "--first");
  rules_.first = text(*first_);
  if (const std::string reason = objection(*first_, {}); !reason.empty())
    throw InputError("--first: {} {}; choose another guess", io::in_quotes(rules_.first), reason);
}

void Game::set_costs(Costs costs) {
  if (!std::ranges::is_sorted(costs.by_guesses)) throw InputError("more guesses must never cost less");
  if (!costs.weights.empty() && costs.weights.size() != codes_.size())
    throw InputError("there must be a weight for each code of the game");
  double sum = 0;
  for (const CodeId secret : secrets_) {
    if (costs.weight(secret) < 0) throw InputError(text(secret) + " has a negative weight");
    sum += static_cast<double>(costs.weight(secret));
  }
  const double first_cost = costs.by_guesses.empty() ? 1 : static_cast<double>(costs.by_guesses[0]);
  if (cut_off(std::max(sum, 1.0) * std::max(std::abs(first_cost), 1.0)) == kCostLimit) refuse_large_cost();

  costs_ = std::move(costs);
  costs_are_totals_ = costs_.offset() == 0;
  for (int guesses = 1; guesses <= kMaxGuesses; ++guesses)
    costs_are_totals_ &= costs_.shifted(guesses) == guesses;
  weights_ignore_labels_ = true;
  if (costs_.weights.empty()) return;
  std::map<Code, std::int64_t> by_pattern;
  for (const CodeId secret : secrets_) {
    const std::int64_t weight = costs_.weight(secret);
    costs_are_totals_ &= weight == 1;
    weights_ignore_labels_ &=
        by_pattern.emplace(pattern_of(codes_[secret], rules_.length), weight).first->second == weight;
  }
}

std::optional<CodeId> Game::find(const Code& code) const {
  const auto match = std::ranges::lower_bound(codes_, code);
  if (match == codes_.end() || *match != code) return std::nullopt;
  return static_cast<CodeId>(match - codes_.begin());
}

CodeId Game::parse_guess(std::string_view text, std::string_view place) const {
  const Code code = rules_.parse(text, place);
  if (const auto id = find(code)) return *id;
  throw InputError("{}: {} {}", place, io::in_quotes(text), rules_.objection_to_guess(code));
}

std::vector<Part> Game::split(Secrets secrets, CodeId guess) const {
  std::map<Reply, std::vector<CodeId>> by_reply;
  for (const CodeId secret : secrets) by_reply[score(secret, guess)].push_back(secret);
  std::vector<Part> parts;
  parts.reserve(by_reply.size());
  for (auto& [reply, members] : by_reply) parts.push_back({reply, std::move(members)});
  return parts;
}

std::vector<Clue> Game::clues(std::span<const Turn> turns) const {
  std::vector<Clue> all = history_;
  for (const Turn& turn : turns) all.push_back({codes_[turn.guess], turn.reply});
  return all;
}

std::string Game::history_text(std::span<const Turn> turns) const {
  return engine::history_text(rules_, clues(turns));
}

HardMode Game::hard_mode(std::span<const Turn> turns) const {
  HardMode demands(rules_.length);
  for (const Clue& clue : clues(turns)) demands.add(clue.guess, clue.reply);
  return demands;
}

std::string Game::objection(CodeId guess, std::span<const Turn> turns) const {
  if (rules_.pool == Pool::hard && !hard_mode(turns).admits(codes_[guess]))
    return "leaves out a green or yellow letter, which --guesses hard forbids";
  if (rules_.pool == Pool::consistent &&
      !(std::ranges::binary_search(secrets_, guess) && fits(feedback_, codes_[guess], clues(turns)))) {
    return "is not a possible secret, which --guesses consistent requires";
  }
  return "";
}

}  // namespace bullpen::engine
