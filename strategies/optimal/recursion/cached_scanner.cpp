#include "strategies/optimal/recursion/cached_scanner.hpp"

#include <cassert>

#include "strategies/optimal/team/scheduler.hpp"

namespace bullpen::strategies::optimal {
namespace {

Pruning pruning_of(const Solver& solver) {
  if (!solver.width()) return solver.space().pruning;
  Pruning pruning = solver.space().pruning.by_counting_alone();
  pruning.symmetry &= solver.space().is_symmetric;
  // Which guesses are the most promising depends on the labels.
  pruning.relabelled_keys = false;
  return pruning;
}

}  // namespace

Key key_of_secrets(const Node& node, engine::Relabeller* relabeller) {
  if (relabeller != nullptr && relabeller->enabled()) return relabeller->key(node.secrets);
  Key key = node.allowed != nullptr ? node.allowed->key : Key{};
  for (const engine::CodeId secret : node.secrets) key += Key::of(secret);
  return key;
}

CachedScanner::CachedScanner(const Solver& solver)
    : space_(solver.space()),
      measure_(solver.measure()),
      width_(solver.width()),
      pruning_(pruning_of(solver)),
      scanner_(Scanner::make(space_, measure_, pruning_)),
      relabeller_(space_.game, [this] { space_.heartbeat(); }),
      has_many_groups_(space_.groups && space_.groups->count() >= tuning::kLeastGroupsForRecentParts) {}

Key CachedScanner::key_of(const Node& node) {
  Key key = key_of_secrets(node, pruning_.relabelled_keys ? &relabeller_ : nullptr) +
            measure_.key(node, width_.value_or(0));
  // A narrow search's costs depend on how it chooses its guesses, and a checkpoint may hold those of another
  // way.
  if (varies_guesses(node)) key += Key::of(Key::Tag::varied_width, 0);
  if (width_ && space_.is_symmetric && relabeller_.has_own_keys())
    key += Key::of(Key::Tag::found_symmetry, 1);
  return key;
}

// In a numeric game, symmetry leaves only guesses that differ. Elsewhere the most promising may be hundreds
// that are as good as one, and would fill any width. In a small set of codes, though, equal sizes are mostly
// chance.
bool CachedScanner::varies_guesses(const Node& node) const {
  if (width_.value_or(1) == 1 || space_.has_numeric_symmetry()) return false;
  return node.size() > tuning::kMostSecretsForMargin || space_.game.rules().table;
}

Bound CachedScanner::recall(const Node& node, Part& part) {
  if (!space_.pruning.memo || part.has_key) return part.bound;
  part.key = key_of(node);
  part.has_key = true;
  Bound bound = space_.memo->find(part.key).value_or(part.bound);
  // Checkpoints up to release 0.2 file the sets of such games under their ids.
  if (space_.is_resumed && pruning_.relabelled_keys && relabeller_.has_own_keys())
    bound.raise(space_.memo->find(key_of_secrets(node, nullptr) + measure_.key(node, 0)).value_or(bound));
  return bound;
}

void CachedScanner::remember(const Memo::Entry& entry) {
  assert(entry.stage >= Stage::searched && entry.cost >= 0);
  space_.memo->store(entry);
  if (space_.scheduler != nullptr) space_.scheduler->share_bound(entry);
}

Bound* CachedScanner::recent(const Node& node) {
  if (!has_many_groups_ || !pruning_.recent_parts || node.size() > tuning::kMostSecretsOfARecentPart)
    return nullptr;
  recent_.resize(tuning::kRecentParts);
  const Key key = key_of_secrets(node, nullptr) + measure_.key(node, 0);
  Recent& slot = recent_[key.low % tuning::kRecentParts];
  if (slot.key != key) slot = {key, {-1, Stage::rough}};
  return &slot.bound;
}

Bound CachedScanner::glance(const Node& node, Cost enough) {
  Bound* const noted = recent(node);
  if (noted == nullptr) return scanner_->glance(node, enough);
  return noted->cost >= 0 ? *noted : *noted = scanner_->glance(node, enough);
}

// Most scans take longer than a look into the memo, so their results are stored there and looked up first.
Bound CachedScanner::scan(const Node& node, Part& part, Cost enough) {
  Bound bound = part.bound;
  const auto is_settled = [&] { return bound.stage >= Stage::scanned || bound.cost >= enough; };
  Bound* const noted = recent(node);
  if (noted != nullptr) bound.raise(*noted);
  if (is_settled()) return bound;
  if (!scanner_->scans_few_guesses() || has_many_groups_ ||
      node.size() >= tuning::kLeastSecretsToRememberScan)
    bound.raise(recall(node, part));
  if (!is_settled() && scanner_->scans_quickly(node)) {
    bound.raise(scanner_->scan(node, enough, bound.cost));
    if (part.has_key) space_.memo->store(part.key, bound, node.size());
  }
  if (noted != nullptr) *noted = bound;
  return bound;
}

Bound CachedScanner::quick_bound(const Node& node, bool recalls, bool scans) {
  Part part{.bound = measure_.count(node)};
  if (recalls && !part.bound.exact()) part.bound.raise(recall(node, part));
  if (!scans || part.bound.stage >= Stage::scanned) return part.bound;
  part.bound.raise(scanner_->scan(node, kImpossible));
  if (part.has_key) space_.memo->store(part.key, part.bound, node.size());
  return part.bound;
}

// Families leave out more guesses under a lower limit, so then a whole list would not give the same.
void CachedScanner::list_candidates(const Node& node, Cost low, Cost high,
                                    std::vector<Candidate>& candidates) {
  if (node.size() <= tuning::kMostSecretsForMargin || !pruning_.memo ||
      (pruning_.families && space_.families))
    return scanner_->list_candidates(node, low, high, candidates);
  // Estimates depend on the guesses played.
  const std::uint64_t way = node.most_parts << 14 | node.played << 1 | (pruning_.symmetry ? 1 : 0);
  const Key key = key_of_secrets(node, nullptr) + measure_.key(node, 0) + Key::of(Key::Tag::list, way);
  if (const std::vector<Candidate>* const list = space_.guess_lists.find(key)) {
    candidates.clear();
    std::ranges::copy_if(*list, std::back_inserter(candidates), [=](const Candidate& candidate) {
      return candidate.bound >= low && candidate.bound < high;
    });
    return;
  }
  scanner_->list_candidates(node, low, high, candidates);
  if (low == 0 && high == kImpossible) space_.guess_lists.store(key, candidates);
}

}  // namespace bullpen::strategies::optimal
