#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "strategies/optimal/resume/shards.hpp"

// A checkpoint is the part of the memo that took longest to find. Resuming runs the same search again, which
// then skips what the memo settles. Each entry is a true fact about its set, so any selection of them is a
// valid checkpoint, and so is the union of several.
namespace bullpen::strategies::optimal {

// Earlier versions are read too: 2 has costs of 4 bytes, and 1 also lacks the start tree.
inline constexpr int kCheckpointVersion = 3;
inline constexpr std::size_t kMaxCheckpointEntries = std::size_t{1} << 22;

struct CheckpointFile {
  std::string game;  // a description for people, then a hash of the rules and the secrets
  std::string goal;
  std::vector<ShardReport> reports;  // of the shards that have finished
  std::vector<Memo::Entry> entries;
  std::vector<engine::CodeId> start_tree;  // its guesses, each before its branches; or none

  bool has_report(Shard shard) const;
  bool has_all_reports() const;
};

std::string encode_checkpoint(const CheckpointFile& file);
// Throws InputError, naming `source`, if the bytes are damaged or are no checkpoint.
CheckpointFile decode_checkpoint(std::string_view bytes, const std::string& source);
CheckpointFile read_checkpoint(const std::string& path);
bool is_checkpoint(const std::string& path);

// Throws InputError unless the files hold each shard of one search once.
CheckpointFile merge_checkpoints(const std::vector<std::string>& paths);

}  // namespace bullpen::strategies::optimal
