#include "commands/batches/command_jobs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "commands/codes/cost_options.hpp"
#include "commands/shard_option.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"

namespace bullpen::commands {
namespace {

using Role = Option::Role;
using sweep::Status;

// Part of the key of a job with weights. A row without it has its costs in scaled units, so it holds only if
// the weights needed no scaling.
constexpr std::string_view kInFileUnits = "costs in the units of the file";

Invocation read_swept_command(std::vector<std::string> words) {
  if (!words.empty() && (words.front() == "bullpen" || words.front().ends_with("/bullpen")))
    words.erase(words.begin());
  if (words.empty() || words.front().starts_with('-'))
    throw InputError("'sweep' needs a command after --, such as: -- pile grundy --subtract 1,{n}");
  for (const std::string& word : words) {
    if (io::count_invalid_utf8(word) > 0)
      throw InputError(io::in_quotes(word) + " is not UTF-8 text; rename or retype it");
  }
  if (words[0] == "sweep" || words[0] == "merge" || words[0] == "play" ||
      (words.size() > 1 && words[1] == "play")) {
    throw InputError("'{}' cannot be swept; choose a command such as optimal, compare or pile solve",
                     words[0]);
  }
  return read_invocation(std::move(words));
}

// A bot's files decide its rows. But a bot may write one of them, such as a log, so one that changes fails no
// job.
std::vector<std::string> watched_files(const Option& option, const std::string& value) {
  try {
    return option.role == Role::program ? files_named_by(value) : std::vector<std::string>();
  } catch (const InputError&) {
    return {};  // the job will fail, and its row will say why
  }
}

}  // namespace

CommandJobs::CommandJobs(std::vector<std::string> words, const sweep::Grid& grid, const Arguments& of_sweep)
    : invocation_(read_swept_command(std::move(words))),
      digests_(std::make_shared<InputDigests>(of_sweep.in_memory)) {
  Arguments& arguments = invocation_.arguments;
  for (const char* name : {"time-limit", "memory", "encoding"}) {
    if (!arguments.has(name) && of_sweep.has(name)) arguments.entries.push_back({name, *of_sweep.text(name)});
  }
  arguments.in_memory = of_sweep.in_memory;
  for (const Arguments::Entry& entry : arguments.entries) {
    const Option& option = invocation_.command->option(entry.name);
    slots_.push_back({&option, {entry.value, grid, option.spelling()}});
    writes_files_ = writes_files_ || option.is_output();
  }
  is_sharded_ = arguments.has("shard");
  pattern_ = this->words(false);
  check_parameters_are_used(grid);

  Arguments constants;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (!slots_[i].text.is_constant()) continue;
    slots_[i].text.fill({}, arguments.entries[i].value);
    constants.entries.push_back(arguments.entries[i]);
  }
  constants.seconds("time-limit");
  constants.bytes("memory");
}

void CommandJobs::check_parameters_are_used(const sweep::Grid& grid) const {
  for (std::size_t i = 0; i < grid.parameters().size(); ++i) {
    const std::string& name = grid.parameters()[i].name();
    const auto uses = [&](const Slot& slot) { return slot.text.uses(i); };
    if (!grid.where_uses(i) && std::ranges::none_of(slots_, uses)) {
      throw InputError("the parameter '{0}' is not used; put {{{0}}} in the command, or drop its --param",
                       name);
    }
  }
}

void CommandJobs::fill(const sweep::Point& point) {
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (!slots_[i].text.is_constant()) slots_[i].text.fill(point, invocation_.arguments.entries[i].value);
  }
}

std::vector<std::string> CommandJobs::words(bool with_limits) const {
  std::vector<std::string> line;
  for (const std::string_view word : io::split(invocation_.command->name, ' ')) line.emplace_back(word);
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Slot& slot = slots_[i];
    if (slot.is_limit() && !with_limits) continue;
    if (!slot.option->is_positional()) line.push_back("--" + slot.option->name);
    if (slot.option->is_positional() || !slot.option->value.empty())
      line.push_back(invocation_.arguments.entries[i].value);
  }
  return line;
}

std::string CommandJobs::command_line(const sweep::Point& point) {
  try {
    fill(point);
  } catch (const InputError& error) {
    return std::string("# ") + error.what();
  }
  return "bullpen " + io::join_shell_words(words(true));
}

bool CommandJobs::needs_survey() const {
  return writes_files_ || std::ranges::any_of(slots_, [](const Slot& slot) {
           return !slot.text.is_constant() &&
                  (slot.option->check != nullptr || slot.option->role != Role::setting);
         });
}

void CommandJobs::survey(const sweep::Point& point, Files& files) {
  Arguments& arguments = invocation_.arguments;
  try {
    fill(point);
    if (is_sharded_) shard_from(arguments);
  } catch (const InputError&) {
    return;  // the job will fail, and its row will say why
  }
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Option& option = *slots_[i].option;
    const std::string& value = arguments.entries[i].value;
    if (option.check != nullptr) option.check(value);
    if (option.role == Role::input_file) {
      digests_->of(option.file_of(value));
      files.will_read(option.file_of(value), "its command");
    }
    for (const std::string& path : watched_files(option, value)) {
      digests_->of(path);
      files.will_read(path, "its bot");
    }
    if (!option.is_output()) continue;
    const std::string user =
        fmt::format("{} in the job at {}", option.spelling(), io::join(point.texts, ", "));
    for (const std::string& path :
         option.files_inside != nullptr ? option.files_inside(arguments) : std::vector{value})
      files.reserve_output(is_sharded_ ? with_shard_index(path, *shard_from(arguments)) : path, user);
  }
}

sweep::Digest CommandJobs::job_digest(const sweep::Point& point, bool with_limits) {
  sweep::Digest digest;
  try {
    fill(point);
  } catch (const InputError&) {
    return digest;
  }
  digest.add(invocation_.command->name);
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const auto& [name, value] = invocation_.arguments.entries[i];
    if (with_limits || !slots_[i].is_limit()) digest.add(name).add(value);
    if (slots_[i].option->role == Role::input_file)
      digest.add(digests_->of(slots_[i].option->file_of(value)));
    for (const std::string& path : watched_files(*slots_[i].option, value)) {
      if (digests_->has(path)) digest.add(digests_->of(path));
    }
  }
  return digest;
}

std::string CommandJobs::key(const sweep::Point& point, bool with_limits) {
  sweep::Digest digest = job_digest(point, with_limits);
  return (invocation_.arguments.has("weights") ? digest.add(kInFileUnits) : digest).hex();
}

std::string CommandJobs::inputs_digest() const {
  const std::string files = digests_->of_all();
  return invocation_.arguments.has("weights") ? sweep::Digest().add(files).add(kInFileUnits).hex() : files;
}

bool CommandJobs::has_scaled_weights() const {
  try {
    const RunControl control({.memory_bytes = default_memory_});
    Files files(invocation_.arguments, control);
    GameSetup setup = set_up_game(GameOptions(invocation_.arguments), files);
    return make_game_with_costs(setup, {}, invocation_.arguments, files)->costs().weight_decimals != 0;
  } catch (const Error&) {
    return true;  // the job will run, and its row will say what is wrong
  }
}

bool CommandJobs::is_current(const sweep::Point& point, const sweep::StoredRow& row) {
  const bool is_stopped = row.place.status == Status::stopped;
  const bool has_same_key =
      Jobs::is_current(point, row) ||
      (invocation_.arguments.has("weights") &&
       row.job == sweep::job_key(job_digest(point, is_stopped).hex()) && !has_scaled_weights());
  if (!has_same_key || !is_stopped || invocation_.arguments.has("memory")) return has_same_key;
  // The default memory limit is no part of the key, since it varies with the machine and the threads.
  // The row's `memory` is the limit that stopped it, or null. If it does not say, only a time limit can
  // explain it.
  const output::Record stats = row.place.read().outcome.stats;
  const output::Value* const lacked = stats.find("memory");
  if (lacked == nullptr) return invocation_.arguments.has("time-limit");
  return lacked->is_null() || std::cmp_greater_equal(lacked->integer(), default_memory_);
}

std::vector<std::string> CommandJobs::notes() const {
  std::vector<std::string> all(notes_->distinct.begin(), notes_->distinct.end());
  all.insert(all.end(), notes_->of_stopped_jobs.begin(), notes_->of_stopped_jobs.end());
  return all;
}

Result CommandJobs::run_job(const RunControl& sweep) const {
  // The arguments are copied only where that is needed, for a job may take under a microsecond.
  std::optional<Arguments> sharded;
  if (is_sharded_) put_shard_in_outputs(*invocation_.command, sharded.emplace(invocation_.arguments));
  const Arguments& arguments = sharded ? *sharded : invocation_.arguments;
  const RunControl control({.memory_bytes = arguments.bytes("memory").value_or(default_memory_),
                            .seconds = arguments.seconds("time-limit"),
                            .parent = &sweep});
  Files files(arguments, control);
  if (writes_files_) files.check_options(*invocation_.command);
  Result result = invocation_.command->run_to_end(arguments, files, control);
  if (result.partial)
    result.stats.set("memory", result.first_stop->cause() == StopCause::memory
                                   ? output::Value(control.memory_bytes())
                                   : output::Value());
  if (result.partial && writes_files_ && sweep.stop_requested()) {
    const std::lock_guard lock(notes_->mutex);
    notes_->of_stopped_jobs.push_back("in a job: " + io::join(result.messages, "; "));
  }
  for (const Files::Note& note : files.notes) {
    constexpr std::size_t kMostNotes = 20;
    const std::lock_guard lock(notes_->mutex);
    if (notes_->distinct.size() < kMostNotes) notes_->distinct.insert(note.text);
  }
  // The row is keyed by what the files held when the sweep began.
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (slots_[i].option->role != Role::input_file) continue;
    if (const std::string path = slots_[i].option->file_of(arguments.entries[i].value);
        digests_->has_changed(path)) {
      throw Failure(io::in_quotes(path) + " changed during the sweep; run the sweep again");
    }
  }
  return result;
}

sweep::Outcome CommandJobs::run(const sweep::Point& point, const RunControl& sweep) {
  try {
    fill(point);
    Result result = run_job(sweep);
    const Status status = result.exit_code == ExitCode::answered  ? Status::ok
                          : result.exit_code == ExitCode::stopped ? Status::stopped
                                                                  : Status::error;
    return {status, std::move(result.fields), std::move(result.stats),
            status == Status::ok ? "" : io::join(result.messages, "; ")};
  } catch (const Error& error) {
    return {.status = Status::error, .error = error.what()};
  } catch (const std::bad_alloc&) {
    return {.status = Status::error,
            .error = "the machine ran out of memory; set a lower --memory or fewer --threads"};
  } catch (const std::exception& error) {
    return {.status = Status::error,
            .error = fmt::format("internal error: {}; please report it", error.what())};
  }
}

}  // namespace bullpen::commands
