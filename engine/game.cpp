#include "engine/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/game/history.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

// How often a code holds each of its symbols, the commonest first. No relabelling changes that.
Code pattern_of(const Code& code, int length) {
  Code copies{};
  for (int i = 0; i < length; ++i)
    ++copies[std::find(code.begin(), code.begin() + i, code[i]) - code.begin()];
  std::ranges::sort(copies, std::greater<>());
  return copies;
}

}  // namespace

Game::Game(Rules rules) : rules_(std::move(rules)) {
  rules_.validate();
  source_ = Source::make(rules_);
  codes_ = &source_->codes().codes;
  for (const Clue& clue : parse_history(rules_, rules_.history))
    history_.push_back({parse_guess(clue.guess, "--history"), source_->parse_reply(clue.reply).value()});
  rules_.history = clues_text(history_);
  find_secrets();
  for (const Turn& turn : history_) {
    if (turn.reply == kWin)
      throw InputError("--history: {} has already won the game; leave that clue out", clues_text({&turn, 1}));
  }

  if (rules_.first.empty()) return;
  first_ = parse_guess(rules_.first, "--first");
  rules_.first = text(*first_);
  if (const std::string reason = objection(*first_, {}); !reason.empty())
    throw InputError("--first: {} {}; choose another guess", io::in_quotes(rules_.first), reason);
  if (is_known(secrets_))
    throw InputError("--first: the secret is known already, so no guess follows; leave it out");
}

void Game::find_secrets() {
  std::map<CodeId, std::vector<CodeId>> classes;
  for (CodeId id = 0, end = id_count(); id < end; ++id) {
    if (!source_->is_secret(id) || !fits(id, history_)) continue;
    secrets_.push_back(id);
    if (const CodeId first = source_->first_alike(id); first != id)
      classes.try_emplace(first, 1, first).first->second.push_back(id);
  }
  for (auto& [first, members] : classes) alike_.push_back(std::move(members));
  if (!secrets_.empty()) return;

  std::vector<CodeId> all;
  std::string other;
  for (CodeId id = 0; id < id_count(); ++id) {
    if (source_->is_secret(id)) all.push_back(id);
    // The replies may all be right, and the list of secrets be wrong.
    if (other.empty() && !rules_.table && fits(id, history_)) {
      other = fmt::format("{} fits every clue, but it is no secret: it {}; otherwise ", text(id),
                          rules_.objection_to_secret(codes()[id]));
    }
  }
  throw InputError("--history: " + other + explain_contradiction(*this, all, history_));
}

bool Game::is_known(Secrets secrets) const {
  if (rules_.ending != Ending::known) return false;
  const CodeId first = source_->first_alike(secrets[0]);
  return std::ranges::all_of(secrets, [&](CodeId secret) { return source_->first_alike(secret) == first; });
}

std::vector<CodeId> Game::class_of(CodeId secret) const {
  const CodeId first = source_->first_alike(secret);
  const auto match =
      std::ranges::lower_bound(alike_, first, {}, [](const auto& members) { return members[0]; });
  return match != alike_.end() && match->front() == first ? *match : std::vector{secret};
}

void Game::set_costs(Costs costs) {
  if (!std::ranges::is_sorted(costs.by_guesses)) throw InputError("more guesses must never cost less");
  if (!costs.weights.empty() && costs.weights.size() != id_count())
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
    const Code pattern = codes().empty() ? Code{} : pattern_of(codes()[secret], source_->codes().length);
    weights_ignore_labels_ &= by_pattern.emplace(pattern, weight).first->second == weight;
  }
}

// The search keeps only the first of alike secrets, and a relabelling need not turn those into each other.
const SymmetryGroup* Game::symmetry_group() const {
  const std::optional<SymmetryGroup>& group = source_->symmetry_group();
  return group && alike_.empty() ? &*group : nullptr;
}

CodeId Game::parse_guess(std::string_view text, std::string_view place) const {
  const std::optional<CodeId> id = source_->find(text);
  if (!id || *id >= guess_count()) source_->refuse(text, false, place);
  return *id;
}

CodeId Game::parse_secret(std::string_view text, std::string_view place) const {
  const std::optional<CodeId> id = source_->find(text);
  if (!id || !source_->is_secret(*id)) source_->refuse(text, true, place);
  return *id;
}

bool Game::fits(CodeId secret, std::span<const Turn> turns) const {
  return std::ranges::all_of(turns, [&](Turn turn) { return score(secret, turn.guess) == turn.reply; });
}

std::vector<Part> Game::split(Secrets secrets, CodeId guess) const {
  std::map<Reply, std::vector<CodeId>> by_reply;
  for (const CodeId secret : secrets) by_reply[score(secret, guess)].push_back(secret);
  std::vector<Part> parts;
  parts.reserve(by_reply.size());
  for (auto& [reply, members] : by_reply) parts.push_back({reply, std::move(members)});
  return parts;
}

bool Game::splits(Secrets secrets, CodeId guess) const {
  const Reply first = score(secrets[0], guess);
  return first == kWin ||
         std::ranges::any_of(secrets, [&](CodeId secret) { return score(secret, guess) != first; });
}

std::string Game::clues_text(std::span<const Turn> turns) const {
  std::vector<Clue> clues;
  for (const Turn& turn : turns) clues.push_back({text(turn.guess), reply_text(turn.reply)});
  return engine::history_text(rules_, clues);
}

std::vector<Turn> Game::whole_history(std::span<const Turn> turns) const {
  std::vector<Turn> all = history_;
  all.insert(all.end(), turns.begin(), turns.end());
  return all;
}

HardMode Game::hard_mode(std::span<const Turn> turns) const {
  HardMode demands(rules_.length);
  for (const Turn& turn : whole_history(turns)) demands.add(codes()[turn.guess], turn.reply);
  return demands;
}

std::string Game::objection(CodeId guess, std::span<const Turn> turns) const {
  if (rules_.pool == Pool::hard && !hard_mode(turns).admits(codes()[guess]))
    return "leaves out a green or yellow letter, which --guesses hard forbids";
  if (rules_.pool == Pool::consistent &&
      !(std::ranges::binary_search(secrets_, guess) && fits(guess, turns))) {
    return "is not a possible secret, which --guesses consistent requires";
  }
  return "";
}

}  // namespace bullpen::engine
