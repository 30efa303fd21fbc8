#include "strategies/optimal/bounds/pool_reader.hpp"

#include <limits>

namespace bullpen::strategies::optimal {

using engine::Column;

PoolReader::PoolReader(const SearchSpace& space)
    : space_(space),
      table_(space.table),
      replies_(space.table.reply_count()),
      secrets_only_(space.game.rules().pool == engine::Pool::consistent),
      own_guesses_(secrets_only_ ? space.game.source().make_scorer() : nullptr),
      reader_(table_) {
  if (!space.groups) return;
  splitter_.emplace(table_);
  tally_.emplace(*space.groups);
}

void PoolReader::select(const Node& node) {
  columns_ = secrets_only_ ? static_cast<Column>(node.size()) : table_.columns();
  if (secrets_only_) own_guesses_->assign(node.secrets);
  // Larger sets are read in batches, or from stored rows.
  if (node.size() <= engine::kMaxKernelRows || (table_.stored() && !secrets_only_))
    reader_.select(node.secrets, own_guesses());
}

bool PoolReader::notes_parts(const Node& node) const {
  if (space_.sorted) return node.size() >= tuning::kLeastSecretsForSortedTable;
  return replies_ <= engine::kMaxCountedReplies && node.allowed == nullptr && !space_.groups &&
         (node.size() <= engine::kMaxKernelRows || (table_.stored() && !secrets_only_));
}

PoolReader::MostParts PoolReader::find_most_parts(const Node& node, int enough_score) {
  MostParts most;
  int least_score = 0;
  for_each_with_score(node, least_score, [&](Column /*guess*/, int parts, bool wins) {
    most.of_any = std::max(most.of_any, parts);
    if (wins) most.of_secret = std::max(most.of_secret, parts);
    const bool enough = std::max(most.of_any, most.of_secret + 1) >= enough_score;
    least_score = enough ? std::numeric_limits<int>::max() : most.of_any + 1;
  });
  return most;
}

}  // namespace bullpen::strategies::optimal
