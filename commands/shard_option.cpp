#include "commands/shard_option.hpp"

#include <cstdlib>

#include "io/strings.hpp"
#include "runtime/errors.hpp"
#include "runtime/machine.hpp"

namespace bullpen::commands {
namespace {

using sweep::kMaxShards;
using sweep::Shard;

std::optional<std::int64_t> variable(const char* name) {
  const char* text = std::getenv(name);
  if (text == nullptr || *text == '\0') return std::nullopt;
  const auto number = io::parse_integer(text);
  if (!number || *number < 0 || *number > 100 * kMaxShards)
    throw InputError("--shard auto cannot use {}={}; give --shard I/N", name, io::in_quotes(text));
  return number;
}

Shard checked(std::int64_t index, std::int64_t count, const std::string& source) {
  if (index < 0 || index >= count || count > kMaxShards) {
    throw InputError("{} gives the shard {}/{}; give --shard I/N with I from 0 to N-1 and N at most {}",
                     source, index, count, kMaxShards);
  }
  return {static_cast<int>(index), static_cast<int>(count)};
}

std::optional<Shard> place_by(const Launcher& launcher) {
  const auto index = variable(launcher.index);
  const auto count = variable(launcher.count);
  return index && count ? std::optional(checked(*index, *count, launcher.index)) : std::nullopt;
}

std::optional<Shard> array_task() {
  const auto id = variable("SLURM_ARRAY_TASK_ID");
  const auto count = variable("SLURM_ARRAY_TASK_COUNT");
  if (!id || !count) return std::nullopt;
  const std::int64_t first = variable("SLURM_ARRAY_TASK_MIN").value_or(0);
  const std::int64_t step = std::max<std::int64_t>(1, variable("SLURM_ARRAY_TASK_STEP").value_or(1));
  const std::int64_t last = first + (*count - 1) * step;
  if (variable("SLURM_ARRAY_TASK_MAX").value_or(last) != last || (*id - first) % step != 0)
    throw InputError("--shard auto needs a job array without holes; give --shard I/N");
  return checked((*id - first) / step, *count, "SLURM_ARRAY_TASK_ID");
}

Shard shard_from_environment() {
  const std::optional<Shard> task = array_task();
  std::optional<Shard> process;
  for (const Launcher& launcher : kLaunchers) process = process ? process : place_by(launcher);
  // A batch script has these two as well, as task 0, although it runs only once.
  if (!process && !task) {
    process = place_by({"SLURM_PROCID", "SLURM_NTASKS"});
    if (process && process->index == 0 && process->count > 1) {
      throw InputError(
          "--shard auto: this job has {} tasks, but its script runs only once and would do one shard "
          "of them; start bullpen with srun",
          process->count);
    }
  }
  if (!process && !task) {
    throw InputError(
        "--shard auto finds no Slurm task and no MPI launcher in the environment; start bullpen with srun or "
        "mpiexec, or give --shard I/N");
  }
  const Shard outer = task.value_or(Shard{});
  const Shard inner = process.value_or(Shard{});
  return checked(std::int64_t{outer.index} * inner.count + inner.index,
                 std::int64_t{outer.count} * inner.count, "--shard auto");
}

}  // namespace

Option shard_option() {
  return {"shard", "I/N", "do shard I of N, with I from 0; 'auto' takes both from Slurm or an MPI launcher"};
}

std::optional<Shard> shard_from(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("shard");
  if (!text) return std::nullopt;
  if (*text == "auto") return shard_from_environment();
  const auto parts = io::split(*text, '/');
  const auto index = io::parse_integer(io::trim(parts.front()));
  const auto count = io::parse_integer(io::trim(parts.back()));
  if (parts.size() != 2 || !index || !count)
    throw InputError("--shard takes I/N, such as 0/4, or auto, not {}", io::in_quotes(*text));
  return checked(*index, *count, "--shard");
}

std::string with_shard_index(std::string path, Shard shard) {
  constexpr std::string_view kMark = "{shard}";
  for (std::size_t at = 0; (at = path.find(kMark, at)) != std::string::npos;)
    path.replace(at, kMark.size(), std::to_string(shard.index));
  return path;
}

void put_shard_in_outputs(const Command& command, Arguments& arguments) {
  const std::optional<Shard> shard = shard_from(arguments);
  if (!shard) return;
  for (auto& [name, value] : arguments.entries) {
    if (command.option(name).is_output()) value = with_shard_index(value, *shard);
  }
}

}  // namespace bullpen::commands
