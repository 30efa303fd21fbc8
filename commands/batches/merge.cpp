#include "sweep/journal/merge.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "commands/batches/sweep_result.hpp"
#include "commands/pages.hpp"
#include "io/atomic_file.hpp"
#include "runtime/errors.hpp"
#include "runtime/memory.hpp"
#include "strategies/optimal/resume/checkpoint_file.hpp"

namespace bullpen::commands {
namespace {

Result merge_sweeps(const std::vector<std::string>& parts, const std::string& out, const Arguments& arguments,
                    Files& files) {
  check_plot_option(arguments);
  if (sweep::is_csv(out)) files.will_write(sweep::journal_path(out), "--out");
  for (const std::string& part : parts) files.will_read(sweep::journal_path(part), "a shard");
  const ReportPaths paths{arguments.text("report").value_or(""), arguments.text("figure").value_or("")};
  const sweep::ShardSet shards(parts);
  sweep::Store store(out, shards.plan());
  Result result;
  describe_sweep(result, store, shards.merge_into(store), paths, arguments, page_origin("merge", arguments),
                 files);
  return result;
}

Result merge_searches(const std::vector<std::string>& parts, const std::string& out,
                      const Arguments& arguments, Files& files) {
  namespace search = strategies::optimal;
  for (const std::string option : {"report", "figure"}) {
    if (arguments.has(option))
      throw InputError("--" + option + " is for sweeps, and these files are checkpoints; leave it out");
  }
  files.lock(out);
  // The entries are held as read, as merged and as written.
  std::error_code missing;
  std::size_t bytes = 0;
  for (const std::string& part : parts)
    bytes += std::filesystem::exists(part, missing) ? std::filesystem::file_size(part, missing) : 0;
  require_memory("merging",
                 5 * std::min(bytes, search::kMaxCheckpointEntries * sizeof(search::Memo::Entry) * 2),
                 files.control());
  search::CheckpointFile merged = search::merge_checkpoints(parts);
  // A search may have been resumed from an earlier merge, and what it found since must not be lost.
  if (std::ifstream(out).good()) {
    const search::CheckpointFile old = search::read_checkpoint(out);
    if (old.game != merged.game || old.goal != merged.goal)
      throw InputError(out + " is the checkpoint of another search; choose another --out");
    if (old.has_all_reports()) merged = old;
  }
  io::write_file(out, search::encode_checkpoint(merged));
  Result result{.rules = {{"search", merged.game}, {"goal", merged.goal}},
                .fields = {{"shards", merged.reports.size()}, {"out", out}}};
  result.make_document = fixed_document(
      {output::Table{{"shards", "out"}, {{merged.reports.size(), out}}, true},
       output::Prose{"To finish, run the same search with --checkpoint " + out + " and without --shard."}});
  return result;
}

// Each kind of file that can be merged has a branch here.
Result run_merge(const Arguments& arguments, Files& files, const RunControl& /*control*/) {
  const std::vector<std::string> parts = arguments.texts("FILE");
  const std::string out = *arguments.text("out");
  if (strategies::optimal::is_checkpoint(parts.front())) return merge_searches(parts, out, arguments, files);
  return merge_sweeps(parts, out, arguments, files);
}

}  // namespace

Command merge_command() {
  std::vector<Option> options = {{"out", "FILE", "the merged file", Option::Role::output_file, false, true}};
  for (const Option& option : sweep_report_options(Option::Role::output_file)) options.push_back(option);
  return {.name = "merge",
          .summary = "Join the shards of a sweep or of an exact search",
          .positionals = {{"FILE", "", "the output of each shard", Option::Role::input_file, true, true}},
          .options = std::move(options),
          .examples = {"bullpen merge part-0.jsonl part-1.jsonl --out all.csv",
                       "bullpen merge part-0.ckpt part-1.ckpt --out all.ckpt"},
          .run = run_merge};
}

}  // namespace bullpen::commands
