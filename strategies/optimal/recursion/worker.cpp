// Branch and bound on cost(node) = charge + the least, over guesses, of the sum of cost(part).
//
// Nearly every guess is worse than the best one known, so the work is in refuting guesses cheaply. Each part
// of a guess has a lower bound, and try_guess raises those bounds in six steps, each dearer than the last,
// until their sum reaches the limit. Every step gives a true lower bound, so a refuted guess cannot beat the
// limit. The last step gives each part's cost, so a guess that survives it has its exact cost.
#include "strategies/optimal/recursion/worker.hpp"

#include <bit>
#include <cassert>
#include <cmath>

#include "runtime/errors.hpp"
#include "strategies/optimal/bounds/sieve.hpp"
#include "strategies/optimal/team/shared_tasks.hpp"

namespace bullpen::strategies::optimal {

// One guess on trial: the sum of its charge and its parts' bounds, against a limit that other threads may
// lower.
class Worker::Trial {
 public:
  Trial(Cost sum, const std::atomic<Cost>& limit) : sum_(sum), limit_(limit) {}

  Cost sum() const { return sum_; }
  Cost missing() const { return limit_.load(std::memory_order_relaxed) - sum_; }
  bool refuted() const { return missing() <= 0; }
  // The bound with which this part alone would refute the guess.
  Cost enough(const Part& part) const { return part.bound.cost + missing(); }

  // Returns whether the guess is now refuted.
  bool raise(Part& part, Bound bound) {
    assert(!part.bound.exact() && (!bound.exact() || bound.cost >= part.bound.cost));
    sum_ -= part.bound.cost;
    part.bound.raise(bound);
    sum_ += part.bound.cost;
    return refuted();
  }

 private:
  Cost sum_;
  const std::atomic<Cost>& limit_;
};

// One level of the recursion. It reserves the next frame of buffers, and frees it when it is destroyed.
class Worker::Level {
 public:
  explicit Level(Worker& worker) : worker_(worker) {
    if (worker.frames_.size() == worker.level_) worker.frames_.push_back({Split(worker.space_)});
    frame_ = &worker.frames_[worker.level_++];
  }
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  ~Level() { --worker_.level_; }
  Frame* operator->() const { return frame_; }
  Frame& operator*() const { return *frame_; }

 private:
  Worker& worker_;
  Frame* frame_;
};

void check_not_too_deep(const Node& node) {
  if (node.played < engine::kMaxGuesses) return;
  throw InputError(
      "this game is too deep: its replies tell so little that a secret takes over {} guesses, "
      "which is the limit; choose a smaller game, or replies that tell more",
      engine::kMaxGuesses);
}

Worker::Worker(Solver& solver)
    : solver_(solver),
      space_(solver.space()),
      measure_(solver.measure()),
      cached_(solver),
      scanner_(cached_.scanner()) {}

void Worker::report_counts() {
  if (nodes_ > 0) space_.nodes += std::exchange(nodes_, 0);
  if (!scanner_.counters.on()) return;
  const std::lock_guard lock(space_.techniques_mutex);
  scanner_.counters.move_into(space_.techniques);
}

void Worker::spend(std::size_t secrets) {
  if ((work_ += secrets + tuning::kWorkOfAGuess) < tuning::kWorkForEachHeartbeat) return;
  work_ = 0;
  report_counts();
  space_.heartbeat();
}

// The first narrow search tries only a few good guesses at each node, which are seldom refuted before all
// their parts are solved. So little is wasted if threads solve those parts at once. Otherwise most threads
// would be idle until that search is over.
bool Worker::solves_side_by_side(const Node& node) const {
  return node.size() >= tuning::kLeastSecretsForThreads && measure_.tactics().parts_side_by_side &&
         solver_.width() &&
         *solver_.width() <=
             (space_.has_many_threads ? tuning::kWidestWithoutSymmetry : tuning::kOpeningWidth);
}

// What the parts cost beyond their bounds, if that is less than `missing`; else a bound of at least that.
Cost Worker::solve_side_by_side(const Node& node, engine::Column guess, std::span<const Part> parts,
                                Cost missing) {
  std::atomic<Cost> gained = 0;
  const auto pose = [&](std::size_t i) {
    const bool is_open = !parts[i].bound.exact() && gained < kImpossible;
    return is_open ? std::optional(Question{guess, parts[i].reply, parts[i].bound.cost + missing})
                   : std::nullopt;
  };
  share_questions(solver_, node, parts.size(), pose,
                  [&](const Question& solved) { gained += solved.answer - parts[solved.task].bound.cost; });
  return gained;
}

// The same quotas for many threads. The large parts wait only for the small ones, whose shortfall they make
// up.
void Worker::ask_in_waves(Trial& trial, Frame& frame) {
  const Node& node = frame.split.parent();
  std::span<const Prospect> left = frame.prospects;
  for (const double share : {tuning::kShareOfFirstWave, 1.0}) {
    const Cost missing = trial.missing();
    if (missing <= 0 || left.empty()) return;
    const double level = level_of(left, missing);
    std::size_t first = left.size();
    for (double secrets = 0;
         first > 0 && (secrets += left[first - 1].part->size) <= share * static_cast<double>(node.size());)
      --first;
    const std::span<const Prospect> wave = left.subspan(first);
    std::vector<Question> questions;
    for (const Prospect& prospect : wave) {
      const Cost quota = quota_of(prospect, level, missing);
      questions.push_back({frame.split.guess(), prospect.part->reply, prospect.part->bound.cost + quota});
    }
    share_questions(
        solver_, node, wave.size(),
        [&](std::size_t i) {
          return questions[i].limit > wave[i].part->bound.cost ? std::optional(questions[i]) : std::nullopt;
        },
        [&](const Question& answered) { questions[answered.task].answer = answered.answer; });
    for (std::size_t i = 0; i < wave.size(); ++i) {
      const Cost answer = questions[i].answer;
      if (questions[i].limit > wave[i].part->bound.cost)
        trial.raise(*wave[i].part, {answer, answer < questions[i].limit ? Stage::exact : Stage::searched});
    }
    left = left.first(first);
  }
}

// Asks each part for only its quota of what is missing, since a bound some way below a part's cost is far
// cheaper to prove than the cost. Small parts go first, and the larger ones make up what those cannot give.
void Worker::ask_quotas(Trial& trial, Frame& frame, std::span<Part> open) {
  std::vector<Prospect>& prospects = frame.prospects;
  prospects.clear();
  for (Part& part : open) {
    if (part.bound.exact()) continue;
    Cost gained = 0;
    if (part.bound.stage == Stage::searched) {
      const Node child = frame.split.child(part);
      const Bound first =
          scanner_.scans_quickly(child) ? scanner_.scan(child, part.bound.cost) : scanner_.glance(child);
      gained = std::max<Cost>(0, part.bound.cost - std::max(measure_.count(child).cost, first.cost));
    }
    const double step_cost = space_.weighted ? measure_.step_cost(frame.split.loose_child(part)) : 1;
    prospects.push_back({&part, step_cost * headroom(*space_.total, part.size), static_cast<double>(gained)});
  }
  if (space_.has_many_threads && frame.split.parent().size() >= tuning::kLeastSecretsForWaves)
    return ask_in_waves(trial, frame);
  for (; !prospects.empty(); prospects.pop_back()) {
    // Another thread may have lowered the limit.
    const Cost missing = trial.missing();
    if (missing <= 0) return;
    Part& part = *prospects.back().part;
    const Cost quota = quota_of(prospects.back(), level_of(prospects, missing), missing);
    assert(quota <= missing);
    if (quota > 0) trial.raise(part, search(frame.split.child(part), part, part.bound.cost + quota));
  }
}

// Returns whether the sieve has glanced at this guess's parts, which then have the bounds that it found.
bool Worker::take_from_sieve(const Node& node, engine::Column guess, Trial& trial, std::span<Part> open) {
  if (node.sieved == nullptr) return false;
  const auto match = std::ranges::lower_bound(*node.sieved, guess, {}, &SievedGuess::guess);
  if (match == node.sieved->end() || match->guess != guess) return false;
  for (Part& part : open) {
    if (!part.bound.exact()) trial.raise(part, {part.bound.cost + match->gains[part.reply], Stage::rough});
  }
  return true;
}

Cost Worker::try_guess(const Node& node, engine::Column guess, const std::atomic<Cost>& limit) {
  if (node.depth == 0) return kImpossible;
  if (node.played == 0) space_.opener.store(guess, std::memory_order_relaxed);
  spend(node.size());
  assert(node.allowed == nullptr || node.allowed->has(guess));
  const Level frame(*this);
  Split& split = frame->split;
  split.assign(node, guess);

  // 1. Count: the fullest tree that each part's size allows.
  Trial trial(measure_.charge(node) + measure_.count_parts(split), limit);
  const auto refuted_by = [&](Technique step) { return scanner_.counters.note(step, trial.refuted()); };
  if (refuted_by(Technique::count)) return trial.sum();

  // Parts come largest first. Those of one or two secrets are settled.
  std::size_t open_count = 0;
  for (const Part& part : split.parts()) open_count += part.size > 2 ? 1 : 0;
  const std::span<Part> open = split.parts().first(open_count);
  assert(std::ranges::is_sorted(split.parts(), std::greater<>(), &Part::size));
  assert(std::ranges::all_of(split.parts().subspan(open_count), &Bound::exact, &Part::bound));
  if (solves_side_by_side(node)) return trial.sum() + solve_side_by_side(node, guess, open, trial.missing());

  // The next two steps begin with the parts that are likely to gain the most.
  std::vector<Part*>& by_priority = frame->by_priority;
  by_priority.clear();
  for (Part& part : open) by_priority.push_back(&part);
  if (!measure_.tactics().largest_part_first) {
    const std::size_t replies = space_.table.reply_count();
    std::sort(by_priority.begin(), by_priority.end(), [&](const Part* a, const Part* b) {
      return std::pair(priority(node, a->size, replies), b) > std::pair(priority(node, b->size, replies), a);
    });
  }

  // 2. Glance: each part's best group of guesses, or its best own secret. The sieve tries only the first.
  const bool is_sieved = take_from_sieve(node, guess, trial, open) && space_.groups;
  for (Part* part : by_priority) {
    if (trial.refuted()) break;
    if (!part->bound.exact() && (!is_sieved || part->size <= tuning::kMostSecretsToSkipGroups))
      trial.raise(*part, cached_.glance(split.loose_child(*part), trial.enough(*part)));
  }
  if (refuted_by(Technique::glance)) return trial.sum();

  // 3. Scan: each part's best guess, by the sizes of its parts.
  for (Part* next : by_priority) {
    Part& part = *next;
    if (!part.bound.exact() && trial.raise(part, cached_.scan(split.child(part), part, trial.enough(part))))
      break;
  }
  if (refuted_by(Technique::scan)) return trial.sum();

  // 4. Recall: what the memo knows of the parts that step 3 did not look up.
  for (Part& part : open) {
    if (!part.bound.exact() && !part.has_key && trial.raise(part, cached_.recall(split.child(part), part)))
      break;
  }
  if (refuted_by(Technique::recall)) return trial.sum();

  // 5. Quota: a search of each part, for a piece of what is missing.
  if (space_.pruning.quotas && measure_.tactics().asks_quotas) {
    ask_quotas(trial, *frame, open);
    if (refuted_by(Technique::quota)) return trial.sum();
  }

  // 6. Solve: each part's cost, unless it alone makes up what is missing.
  for (std::size_t i = 0; i < open.size(); ++i) {
    Part& part = open[measure_.tactics().largest_part_first ? i : open.size() - 1 - i];
    if (!part.bound.exact() && trial.raise(part, search(split.child(part), part, trial.enough(part)))) break;
  }
  refuted_by(Technique::solve);
  assert(trial.refuted() || std::all_of(open.begin(), open.end(), [](Part& p) { return p.bound.exact(); }));
  return trial.sum();
}

void Worker::try_candidate(const Node& node, const Candidate& candidate, Cost floor,
                           std::atomic<Cost>& limit) {
  if (node.played == 0) --space_.openers_waiting;
  const Cost best = limit.load(std::memory_order_relaxed);
  if (best > floor && candidate.bound < best) lower_to(limit, try_guess(node, candidate.guess, limit));
}

void Worker::try_all(const Node& node, std::span<const Candidate> candidates, Cost floor,
                     std::atomic<Cost>& limit, std::size_t later) {
  if (node.played == 0) space_.openers_waiting = static_cast<std::int64_t>(candidates.size() + later);
  if (node.size() < tuning::kLeastSecretsForThreads) {
    for (const Candidate& candidate : candidates) try_candidate(node, candidate, floor, limit);
    return;
  }
  // The most promising guess goes alone where it is likely to set the limit for the others.
  const bool sets_limit = solver_.width() ? !solves_side_by_side(node) : measure_.tactics().first_guess_alone;
  if (sets_limit && !candidates.empty()) {
    try_candidate(node, candidates.front(), floor, limit);
    candidates = candidates.subspan(1);
  }
  share_guesses(solver_, node, candidates, floor, limit);
}

void Worker::sieve_and_try(Node node, Frame& frame, Cost floor, std::atomic<Cost>& limit) {
  std::vector<Candidate>& candidates = frame.candidates;
  // No sieve follows in a set that is too large for the kernels. The rest keep their order, in which the
  // sieve reads the table quickest.
  const std::size_t before = node.size() <= engine::kMaxKernelRows ? tuning::kGuessesBeforeSieve : 0;
  const auto rest = candidates.begin() + static_cast<std::ptrdiff_t>(std::min(candidates.size(), before));
  for (auto next = candidates.begin(); next != rest; ++next) {
    const auto best = std::min_element(next, candidates.end());
    std::rotate(next, best, best + 1);
  }
  try_all(node, {candidates.begin(), rest}, floor, limit, static_cast<std::size_t>(candidates.end() - rest));
  if (limit <= floor) return;
  candidates.erase(candidates.begin(), rest);
  scanner_.sieve(node, limit, candidates, frame.sieved);
  node.sieved = &frame.sieved;
  std::sort(candidates.begin(), candidates.end());
  try_all(node, candidates, floor, limit);
}

Cost Worker::steps_cost(const Node& node, std::size_t count) const {
  return engine::cut_off(std::ceil(static_cast<double>(count) * measure_.step_cost(node)));
}

void Worker::list_guesses(const Node& node, Cost limit, std::vector<Candidate>& candidates) {
  if (!solver_.width()) return list_all_guesses(node, limit, candidates);
  // The choice must not depend on the limit, or costs would depend on the order of the search.
  const bool small = node.size() <= tuning::kMostSecretsForMargin;
  const auto width = static_cast<std::size_t>(*solver_.width());
  const Cost margin =
      steps_cost(node, 1 + node.size() / tuning::kSecretsForEachMargin + std::bit_width(width) / 2);
  list_all_guesses(node, small ? scanner_.scan(node, kImpossible).cost + margin : kImpossible, candidates);
  // A scan's bound can be far below every guess's own, which leaves none within the margin.
  if (small && candidates.empty()) list_all_guesses(node, kImpossible, candidates);
  cached_.varies_guesses(node) ? put_unlike_first(candidates, width) : put_best_first(candidates, width);
  if (candidates.size() > width) candidates.resize(width);
  if (candidates.capacity() > tuning::kMostGuessesKept) candidates.shrink_to_fit();
  std::erase_if(candidates, [&](const Candidate& candidate) { return candidate.bound >= limit; });
}

// The exact cost if that is below `limit`, else a lower bound of at least `limit`.
Bound Worker::search(Node node, Part& known, Cost limit) {
  assert(node.size() >= 3 && !node.forced && !known.bound.exact());
  if (known.bound.cost >= limit) return known.bound;
  check_not_too_deep(node);
  ++nodes_;
  const Level frame(*this);
  node.most_parts = scanner_.most_parts(node);
  assert(node.most_parts >= 2 && node.depth >= (space_.ends_known ? 1 : 2));
  const Cost floor = std::max(known.bound.cost, scanner_.look_alike_bound(node));
  const Cost ceiling = measure_.ceiling(node);
  limit = std::min(limit, ceiling + 1);
  std::atomic<Cost> best = limit;

  if (!solver_.width()) {
    // First the guesses with the very best bound, then the rest if that is still needed.
    const Cost step_cost = steps_cost(node, 1);
    const Cost cut = node.size() <= tuning::kMostSecretsForTwoLists && limit > floor + 2 * step_cost
                         ? floor + step_cost
                         : 0;
    for (const auto& [low, high] : {std::pair<Cost, Cost>{0, cut}, {cut, kImpossible}}) {
      if (low == high || best <= std::max(low, floor)) continue;
      cached_.list_candidates(node, low, std::min<Cost>(high, best), frame->candidates);
      sieve_and_try(node, *frame, floor, best);
    }
  } else if (floor < limit) {
    list_guesses(node, limit, frame->candidates);
    try_all(node, frame->candidates, floor, best);
  }

  assert(best >= std::min(floor, limit));
  const Bound bound = best < limit                       ? Bound{best, Stage::exact}
                      : std::max(limit, floor) > ceiling ? Bound{kImpossible, Stage::exact}
                                                         : Bound{std::max(limit, floor), Stage::searched};
  if (known.has_key) cached_.remember(Memo::Entry::of(known.key, bound, node.size()));
  return bound;
}

Cost Worker::solve(const Node& node, Cost limit) {
  if (node.forced) return std::min(kImpossible, try_guess(node, *node.forced, limit));
  Part part{.bound = measure_.count(node)};
  if (!part.bound.exact()) part.bound.raise(scanner_.glance(node));
  if (!part.bound.exact()) part.bound.raise(cached_.scan(node, part, limit));
  if (!part.bound.exact()) part.bound.raise(cached_.recall(node, part));
  return part.bound.exact() ? part.bound.cost : search(node, part, limit).cost;
}

Cost Worker::improve_on(const Node& node, Cost reached) {
  assert(!solver_.width());
  const Cost least = std::min(reached, solve(node, reached));
  if (space_.pruning.memo && node.size() > 2)
    cached_.remember(Memo::Entry::of(cached_.key_of(node), {least, Stage::exact}, node.size()));
  return least;
}

}  // namespace bullpen::strategies::optimal
