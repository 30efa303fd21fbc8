#include "strategies/optimal/resume/checkpoint_file.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <limits>

#include "io/strings.hpp"
#include "io/text_file.hpp"
#include "runtime/errors.hpp"

namespace bullpen::strategies::optimal {
namespace {

constexpr std::string_view kSignature = "bullpen checkpoint ";
constexpr std::size_t kKeyAndSizeBytes = 18;
constexpr std::size_t kGuessBytes = 4;
constexpr std::size_t kChecksumBytes = 4;
constexpr std::size_t kMaxFileBytes = std::size_t{512} << 20;

void put(std::string& bytes, std::uint64_t value, int count) {
  for (int i = 0; i < count; ++i) bytes += static_cast<char>(value >> 8 * i);
}

std::uint64_t take(std::string_view& bytes, int count) {
  std::uint64_t value = 0;
  for (int i = 0; i < count; ++i) value |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
  bytes.remove_prefix(count);
  return value;
}

// In 4 bytes, the greatest number stands for kImpossible.
constexpr Cost kShortImpossible = std::numeric_limits<std::int32_t>::max();

int cost_bytes(std::int64_t version) { return version >= 3 ? 8 : 4; }

// Negative if it is damaged.
Cost take_cost(std::string_view& bytes, std::int64_t version) {
  const std::uint64_t cost = take(bytes, cost_bytes(version));
  const std::uint64_t most = version >= 3 ? kImpossible : kShortImpossible;
  return cost < most ? static_cast<Cost>(cost) : cost == most ? kImpossible : -1;
}

void keep_dearest(std::vector<Memo::Entry>& entries) {
  if (entries.size() <= kMaxCheckpointEntries) return;
  std::nth_element(entries.begin(), entries.begin() + kMaxCheckpointEntries, entries.end(),
                   [](const Memo::Entry& a, const Memo::Entry& b) { return a.secrets > b.secrets; });
  entries.resize(kMaxCheckpointEntries);
}

std::uint32_t checksum(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

}  // namespace

std::string encode_checkpoint(const CheckpointFile& file) {
  std::string bytes = fmt::format("{}{}\ngame: {}\ngoal: {}\nstart: {}\n", kSignature, kCheckpointVersion,
                                  file.game, file.goal, file.start_tree.size());
  for (const engine::CodeId guess : file.start_tree) put(bytes, guess, kGuessBytes);
  for (const ShardReport& report : file.reports) {
    bytes += fmt::format("share: {} {} {}\n", report.shard.index, report.shard.count, report.results.size());
    put(bytes, report.plan, 8);
    for (const SetResult& result : report.results) {
      put(bytes, result.key.high, 8);
      put(bytes, result.key.low, 8);
      put(bytes, result.limit, 8);
      put(bytes, result.cost, 8);
      put(bytes, result.secrets, 2);
    }
  }
  bytes += fmt::format("entries: {}\n", file.entries.size());
  bytes.reserve(bytes.size() + file.entries.size() * sizeof(Memo::Entry) + kChecksumBytes);
  for (const Memo::Entry& entry : file.entries) {
    put(bytes, entry.key.high, 8);
    put(bytes, entry.key.low, 8);
    put(bytes, entry.cost, 8);
    put(bytes, entry.secrets, 2);
    put(bytes, static_cast<int>(entry.stage), 1);
  }
  put(bytes, checksum(bytes), kChecksumBytes);
  return bytes;
}

CheckpointFile decode_checkpoint(std::string_view bytes, const std::string& source) {
  const auto require = [&](bool holds, std::string_view fault) {
    if (!holds)
      throw InputError("{} {}; it is left as it is, so move it or name another file", source, fault);
  };
  constexpr std::string_view kDamaged = "is a damaged checkpoint";
  const auto line = [&](std::string_view start) {
    const std::size_t end = bytes.find('\n');
    require(bytes.starts_with(start) && end != std::string::npos, kDamaged);
    const std::string_view value = io::trim(bytes.substr(start.size(), end - start.size()));
    bytes.remove_prefix(end + 1);
    return value;
  };
  require(bytes.starts_with(kSignature), "is not a checkpoint");
  std::string_view tail = bytes.substr(bytes.size() - kChecksumBytes);
  bytes.remove_suffix(kChecksumBytes);
  require(take(tail, kChecksumBytes) == checksum(bytes), kDamaged);
  const std::int64_t version = io::parse_integer(line(kSignature)).value_or(0);
  require(version >= 1 && version <= kCheckpointVersion, "is a checkpoint of a newer bullpen");

  const std::size_t entry_bytes = kKeyAndSizeBytes + cost_bytes(version) + 1;
  const std::size_t result_bytes = kKeyAndSizeBytes + 2 * static_cast<std::size_t>(cost_bytes(version));
  CheckpointFile file;
  file.game = line("game:");
  file.goal = line("goal:");
  if (version >= 2) {
    const std::int64_t guesses = io::parse_integer(line("start:")).value_or(-1);
    require(guesses >= 0 && static_cast<std::size_t>(guesses) <= bytes.size() / kGuessBytes, kDamaged);
    file.start_tree.resize(guesses);
    for (engine::CodeId& guess : file.start_tree)
      guess = static_cast<engine::CodeId>(take(bytes, kGuessBytes));
  }
  while (bytes.starts_with("share:")) {
    const auto words = io::split(line("share:"), ' ');
    require(words.size() == 3 && bytes.size() >= 8, kDamaged);
    const auto number = [&](int i) { return io::parse_integer(words[i]).value_or(-1); };
    require(number(0) >= 0 && number(0) < number(1) && number(1) <= kMaxShards, kDamaged);
    ShardReport report{{static_cast<int>(number(0)), static_cast<int>(number(1))}, take(bytes, 8)};
    require(file.reports.empty() ||
                (!file.has_report(report.shard) && report.shard.count == file.reports[0].shard.count),
            kDamaged);
    require(number(2) >= 0 && static_cast<std::size_t>(number(2)) <= bytes.size() / result_bytes, kDamaged);
    report.results.resize(number(2));
    for (SetResult& result : report.results) {
      result.key.high = take(bytes, 8);
      result.key.low = take(bytes, 8);
      result.limit = take_cost(bytes, version);
      result.cost = take_cost(bytes, version);
      result.secrets = static_cast<std::uint16_t>(take(bytes, 2));
      require(result.cost >= 0 && result.cost <= result.limit && result.secrets > 0, kDamaged);
    }
    file.reports.push_back(std::move(report));
  }
  const auto count = io::parse_integer(line("entries:"));
  require(bytes.size() % entry_bytes == 0 && count == static_cast<std::int64_t>(bytes.size() / entry_bytes),
          kDamaged);
  file.entries.resize(*count);
  for (Memo::Entry& entry : file.entries) {
    entry.key.high = take(bytes, 8);
    entry.key.low = take(bytes, 8);
    entry.cost = take_cost(bytes, version);
    entry.secrets = static_cast<std::uint16_t>(take(bytes, 2));
    entry.stage = static_cast<Stage>(take(bytes, 1));
    require(entry.cost >= 0 && entry.secrets > 0 && entry.stage <= Stage::exact, kDamaged);
  }
  return file;
}

CheckpointFile read_checkpoint(const std::string& path) {
  return decode_checkpoint(io::read_bytes(path, kMaxFileBytes), path);
}

bool is_checkpoint(const std::string& path) {
  std::string start(kSignature.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == kSignature;
}

bool CheckpointFile::has_report(Shard shard) const {
  return std::any_of(reports.begin(), reports.end(),
                     [&](const ShardReport& report) { return report.shard == shard; });
}

bool CheckpointFile::has_all_reports() const {
  return !reports.empty() && std::ssize(reports) == reports.front().shard.count;
}

CheckpointFile merge_checkpoints(const std::vector<std::string>& paths) {
  CheckpointFile merged;
  for (const std::string& path : paths) {
    CheckpointFile file = read_checkpoint(path);
    if (&path == &paths.front())
      merged = {.game = file.game, .goal = file.goal, .start_tree = file.start_tree};
    const auto refuse = [&](const std::string& fault) { throw InputError("{} {}", path, fault); };
    if (file.game != merged.game || file.goal != merged.goal)
      refuse(fmt::format("belongs to another search than {}; leave it out", paths.front()));
    if (file.reports.empty())
      refuse("holds no finished shard; run its command again until it ends with code 0");
    for (ShardReport& report : file.reports) {
      const auto [index, count] = report.shard;
      if (!merged.reports.empty() && count != merged.reports.front().shard.count)
        refuse(fmt::format("is one of {} shards, and others are of {}; leave it out", count,
                           merged.reports.front().shard.count));
      if (merged.has_report(report.shard))
        refuse(fmt::format("holds shard {}/{} again; give each shard once", index, count));
      merged.reports.push_back(std::move(report));
    }
    merged.entries.insert(merged.entries.end(), file.entries.begin(), file.entries.end());
    keep_dearest(merged.entries);
  }
  for (Shard shard{0, merged.reports.at(0).shard.count}; shard.index < shard.count; ++shard.index) {
    if (!merged.has_report(shard))
      throw InputError("shard {}/{} is missing; give its checkpoint too", shard.index, shard.count);
  }
  const std::vector<Memo::Entry> combined = combine_reports(merged.reports);
  merged.entries.insert(merged.entries.end(), combined.begin(), combined.end());
  return merged;
}

}  // namespace bullpen::strategies::optimal
