// Goes through every guess of every lemma. Each Cost here is a lower bound on what it names.
#include <atomic>
#include <future>

#include "counting.hpp"

namespace bullpen::checker {
namespace {

constexpr std::size_t kMostKeptInParts = 1 << 22;  // room for secrets, from one split to the next

Cost tightened(Cost bound, const Set& set, int depth) {
  return bound >= past_ceiling(set, depth) ? kInfinite : bound;
}

// One for each thread.
class Checker {
 public:
  explicit Checker(const Proof& proof) : proof_(proof), game_(proof.game), counter_(game_) {}

  // R4: every guess that may be played and splits the set must cost at least the bound. The guesses are dealt
  // out to `hands` calls, of which this is number `hand`.
  void check_lemma(std::size_t index, std::size_t hand, std::size_t hands) {
    const Lemma& lemma = proof_.lemmas[index];
    if (!lemma.by_cases) return;
    const Set& set = *lemma.set;
    const Cost wanted = std::min(lemma.bound, past_ceiling(set, lemma.depth));
    if (wanted > 0 && counter_.count(set, lemma.depth) == 0)
      throw Rejection(Fault::false_step, lemma.line, "the bound does not follow: play is over for this set");
    std::vector<std::uint8_t> open = counter_.guesses_below(set, lemma.depth, wanted);
    for (Id guess = 0, dealt = 0; guess < open.size(); ++guess) {
      if (!open[guess]) continue;
      close_class(lemma, guess, open);
      if (dealt++ % hands != hand) continue;
      split(set, guess);
      if (!parts_.empty() && parts_[0].first->size() == set.size()) continue;
      if (const Cost cost = cost_of_split(set, lemma.depth, wanted, index); cost < wanted)
        throw Rejection(Fault::false_step, lemma.line,
                        "the bound does not follow: for the guess " + game_.text(game_.codes[guess]) +
                            ", only " + std::to_string(cost) + " is shown");
    }
  }

  void check_conclusion() {
    const Set& all = game_.secrets;
    const std::size_t lemmas = proof_.lemmas.size();
    Cost cost = std::max(counter_.count(all, game_.depth), stated(all, game_.depth, lemmas));
    if (game_.first) {
      split(all, *game_.first);
      cost = cost_of_split(all, game_.depth, proof_.bound, lemmas);
    } else if (cost < proof_.bound) {
      cost = std::max(cost, counter_.ahead(all, game_.depth, proof_.bound));
    }
    if (tightened(cost, all, game_.depth) < proof_.bound)
      throw Rejection(Fault::false_step, proof_.last_line,
                      "the conclusion does not follow: only " + std::to_string(cost) + " is shown");
  }

 private:
  enum Means { kGlance, kLemmas, kAhead };  // of raising a bound, in the order in which they are tried

  // R6: the guess's images under the set's symmetries cost the same.
  void close_class(const Lemma& lemma, Id guess, std::vector<std::uint8_t>& open) {
    for (std::vector<Id> found = {guess}; !found.empty();) {
      const Code& code = game_.codes[found.back()];
      found.pop_back();
      for (const Relabelling& symmetry : lemma.symmetries) {
        const Id image = game_.find(symmetry(code)).value();
        if (open[image]) found.push_back(image);
        open[image] = false;
      }
    }
  }

  void split(const Set& set, Id guess) {
    for (const auto& [part, bound] : parts_) {
      part->clear();
      if (part->capacity() * by_reply_.size() > kMostKeptInParts) part->shrink_to_fit();
    }
    parts_.clear();
    const std::size_t column = game_.table.column_of[guess];
    for (const Id secret : set) {
      if (secret == guess && game_.has_wins()) continue;
      Set& part = by_reply_[game_.table.reply(secret, column)];
      if (part.empty()) parts_.emplace_back(&part, 0);
      part.push_back(secret);
    }
    // Only for speed: parts with about one secret for each reply come first, as they gain most for the work.
    const auto replies = std::ssize(by_reply_);
    std::ranges::sort(parts_, {}, [&](auto& part) { return std::abs(std::ssize(*part.first) - replies); });
  }

  // The best of the first `lemmas` lemmas; one that allows more guesses holds too (R3).
  Cost stated(const Set& set, int depth, std::size_t lemmas) const {
    const auto entry = proof_.lemmas_about.find(set);
    if (entry == proof_.lemmas_about.end()) return 0;
    Cost best = 0;
    for (const std::size_t i : entry->second) {
      if (i < lemmas && proof_.lemmas[i].depth >= depth) best = std::max(best, proof_.lemmas[i].bound);
    }
    return best;
  }

  // R2: a guess costs one for each secret, and then what its parts cost. S1: the parts' bounds are raised
  // only until the total is `enough`.
  Cost cost_of_split(const Set& set, int depth, Cost enough, std::size_t lemmas) {
    Cost total = std::ssize(set);
    for (auto& [part, bound] : parts_) {
      bound = counter_.count(*part, depth - 1);
      total += bound;
    }
    for (const Means means : {kGlance, kLemmas, kAhead}) {
      for (auto& [part, bound] : parts_) {
        if (total >= enough || part->size() <= 2) continue;  // counting is exact for one or two secrets
        const Cost found = means == kGlance   ? counter_.glance(*part, depth - 1)
                           : means == kLemmas ? stated(*part, depth - 1, lemmas)
                                              : counter_.ahead(*part, depth - 1, bound + enough - total);
        const Cost gain = std::max(bound, tightened(found, *part, depth - 1)) - bound;
        bound += gain;
        total += gain;
      }
    }
    return total;
  }

  const Proof& proof_;
  const Game& game_;
  Counter counter_;
  std::vector<Set> by_reply_{game_.table.reply_kinds.size()};  // holds the parts; its other sets are empty
  std::vector<std::pair<Set*, Cost>> parts_;                   // of the latest split, with their bounds
};

}  // namespace

// A lemma rests only on what earlier ones state, so they can be checked in any order. The last is about the
// whole game and can be most of the work, so it makes a task for each thread.
void check_bounds(const Proof& proof, int threads) {
  const std::size_t count = proof.lemmas.size(), tasks = count > 0 ? count - 1 + threads : 0;
  std::atomic<std::size_t> next = 0;
  // Returns the lemma at which it failed, if any. Every lemma before that one has been handed out.
  const auto work = [&]() -> std::size_t {
    Checker checker(proof);
    for (std::size_t task = next++; task < tasks; task = next++) {
      const std::size_t index = std::min(task, count - 1);
      try {
        checker.check_lemma(index, task - index, index == count - 1 ? threads : 1);
      } catch (const Rejection&) {
        next = tasks;
        return index;
      }
    }
    return count;
  };
  std::vector<std::future<std::size_t>> others;
  for (int i = 1; i < threads; ++i) others.push_back(std::async(std::launch::async, work));
  std::size_t failed = work();
  for (auto& other : others) failed = std::min(failed, other.get());
  if (failed < count) {
    Checker(proof).check_lemma(failed, 0, 1);  // throws again
    throw std::logic_error("a lemma failed only once");
  }
  Checker(proof).check_conclusion();
}

}  // namespace bullpen::checker
