#include "strategies/optimal/team/scheduler.hpp"

#include <cassert>
#include <numeric>
#include <thread>
#include <utility>

#include "runtime/errors.hpp"
#include "strategies/optimal/recursion/tasks.hpp"
#include "strategies/optimal/resume/checkpoint.hpp"
#include "strategies/optimal/team/packing.hpp"

namespace bullpen::strategies::optimal {

using Clock = std::chrono::steady_clock;
using std::chrono::microseconds;

Scheduler::Scheduler(const SearchOptions& options, SearchSpace& space)
    : team_(*options.team),
      space_(space),
      build_(team_.build() + '\n'),
      search_(describe_game(space.game) + ", " + describe_goal(options, space.game)),
      is_checked_(team_.index() == 0),
      random_(team_.index() + 1),
      nodes_by_process_(team_.size()) {
  if (team_.index() == 0) {
    team_.send_to_others(kHello, std::make_shared<const std::string>(build_ + search_));
    space.memo->for_each([this](const Memo::Entry& entry) { share_bound(entry); });
  }
  space.scheduler = this;
}

void Scheduler::run(SharedTasks& tasks) {
  std::unique_lock lock(mutex_);
  tasks.id = new_id();
  shared_.push_back(&tasks);
  const auto withdraw = [&](SharedTasks* own) {
    if (!lock) lock.lock();
    std::erase(shared_, own);
  };
  const std::unique_ptr<SharedTasks, decltype(withdraw)> until_return(&tasks, withdraw);
  lock.unlock();
  run_tasks(tasks.solver, tasks.taken.size(), [&](Worker& worker, std::size_t i) {
    if (tasks.take(i)) tasks.run(worker, i);
  });
  // While it waits for the thieves, this thread steals back from them. It cannot return before that work is
  // done, so it takes no set that is larger than its own.
  for (lock.lock(); !tasks.thieves.empty(); lock.lock()) {
    const int victim = tasks.thieves[random_() % tasks.thieves.size()];
    lock.unlock();
    steal_from(victim, tasks.node.size());
  }
  assert(std::ranges::all_of(tasks.taken, [](bool is_taken) { return is_taken; }));
}

void Scheduler::share_bound(const Memo::Entry& entry) {
  if (entry.secrets < tuning::kLeastSecretsToShare + team_.size() / tuning::kProcessesForEachSecretMore)
    return;
  const std::lock_guard lock(bounds_mutex_);
  new_bounds_.push_back(entry);
}

void Scheduler::help() {
  wait_until([this] { return is_checked_; });
  for (;;) {
    std::unique_lock lock(mutex_);
    const auto victim = static_cast<int>((team_.index() + 1 + random_() % (team_.size() - 1)) % team_.size());
    lock.unlock();
    steal_from(victim, engine::kMaxCodes);
  }
}

std::vector<std::int64_t> Scheduler::collect_counts() {
  std::unique_lock lock(mutex_);
  team_.send_to_others(kAskForCounts, pack());
  lock.unlock();
  try {
    wait_until([this] { return last_counts_ + 1 == team_.size(); });
  } catch (const Stopped&) {
    // The counts so far will do.
  }
  lock.lock();
  std::vector<std::int64_t> nodes = nodes_by_process_;
  nodes[0] = space_.nodes - std::reduce(nodes.begin(), nodes.end());
  return nodes;
}

void Scheduler::steal_from(int victim, std::size_t most_secrets) {
  std::unique_lock lock(mutex_);
  const Id request = new_id();
  team_.send(victim, kSteal, pack(request, most_secrets));
  lock.unlock();
  wait_until([&] { return stolen_.contains(request); });
  lock.lock();
  StolenTasks stolen = std::move(stolen_.extract(request).mapped());
  if (stolen.empty()) return;
  const StolenTasks::Header& header = stolen.header;
  const auto width = header.width == 0 ? std::nullopt : std::optional(header.width);
  Solver& solver =
      solvers_.try_emplace({header.measure, header.width}, space_, *space_.measures[header.measure], width)
          .first->second;
  lock.unlock();
  run_stolen(solver, stolen);
  lock.lock();
  team_.send(victim, kResults, pack(header.source, header.limit, stolen.questions));
}

// `is_done` is asked under the mutex.
void Scheduler::wait_until(const std::function<bool()>& is_done) {
  for (;; std::this_thread::sleep_for(microseconds(tuning::kIdleMicroseconds))) {
    space_.heartbeat();
    const std::lock_guard lock(mutex_);
    read_messages();
    if (is_done()) return;
  }
}

void Scheduler::poll() {
  const std::lock_guard lock(mutex_);
  read_messages();
  if (Clock::now() < next_update_) return;
  send_update();
  send_counts(false);
  next_update_ = Clock::now() + team_.size() * microseconds(tuning::kUpdateMicrosecondsForEachProcess);
}

void Scheduler::read_messages() {
  constexpr std::array kHandlers = {
      &Scheduler::on_hello,   &Scheduler::on_update,         &Scheduler::on_steal, &Scheduler::on_stolen,
      &Scheduler::on_results, &Scheduler::on_ask_for_counts, &Scheduler::on_counts};
  while (const std::optional<Team::Message> message = team_.receive())
    (this->*kHandlers.at(message->kind - kHello))(*message);
}

void Scheduler::on_hello(const Team::Message& message) {
  if (!message.bytes.starts_with(build_))
    throw InputError("it is another build of the program than rank 0; start the same file on all nodes");
  if (const std::string leaders = message.bytes.substr(build_.size()); leaders != search_)
    throw InputError("its search is {}, and rank 0's is {}; give all ranks the same files", search_, leaders);
  is_checked_ = true;
}

void Scheduler::on_update(const Team::Message& message) {
  std::vector<Memo::Entry> entries;
  std::vector<LoweredLimit> limits;
  unpack(message.bytes, entries, limits);
  space_.memo->store_all(entries);
  for (const LoweredLimit lowered : limits) {
    for (SharedTasks* tasks : shared_) tasks->receive_limit(lowered);
  }
}

// The thief always gets an answer, which may hold no tasks.
void Scheduler::on_steal(const Team::Message& message) {
  Id request = 0;
  std::size_t most_secrets = 0;
  unpack(message.bytes, request, most_secrets);
  const auto old_enough = Clock::now() - microseconds(tuning::kMicrosecondsBeforeStealing);
  std::ranges::sort(shared_, std::greater(), [](const SharedTasks* tasks) { return tasks->node.size(); });
  StolenTasks stolen;
  for (SharedTasks* tasks : shared_) {
    if (tasks->node.size() > most_secrets || tasks->opened > old_enough) continue;
    tasks->give_to_thief(stolen);
    if (stolen.empty()) continue;
    stolen.header.source = tasks->id;
    stolen.header.width = tasks->solver.width().value_or(0);
    stolen.set_position(space_, tasks->solver.measure(), tasks->node);
    tasks->thieves.push_back(message.from);
    break;
  }
  stolen.header.request = request;
  team_.send(message.from, kStolen, stolen.packed());
}

void Scheduler::on_stolen(const Team::Message& message) {
  const StolenTasks stolen = StolenTasks::unpacked(message.bytes);
  stolen_.emplace(stolen.header.request, stolen);
}

void Scheduler::on_results(const Team::Message& message) {
  Id source = 0;
  Cost limit = 0;
  std::vector<Question> answered;
  unpack(message.bytes, source, limit, answered);
  const auto tasks = std::ranges::find(shared_, source, &SharedTasks::id);
  if (tasks == shared_.end()) return;  // a stop has ended them
  (*tasks)->take_results(limit, answered);
  (*tasks)->thieves.erase(std::ranges::find((*tasks)->thieves, message.from));
}

void Scheduler::on_ask_for_counts(const Team::Message& /*message*/) {
  if (!is_checked_) return;
  send_update();
  send_counts(true);
}

void Scheduler::on_counts(const Team::Message& message) {
  std::int64_t nodes = 0;
  TechniqueCounts techniques;
  bool are_last = false;
  unpack(message.bytes, nodes, techniques, are_last);
  nodes_by_process_[message.from] += nodes;
  last_counts_ += are_last ? 1 : 0;
  space_.nodes += nodes;
  const std::lock_guard lock(space_.techniques_mutex);
  move_counts(techniques, space_.techniques);
}

void Scheduler::send_update() {
  std::vector<LoweredLimit> limits;
  for (SharedTasks* tasks : shared_) {
    if (const auto lowered = tasks->limit_to_send()) limits.push_back(*lowered);
  }
  std::unique_lock lock(bounds_mutex_);
  const std::vector<Memo::Entry> entries = std::exchange(new_bounds_, {});
  lock.unlock();
  if (!entries.empty() || !limits.empty()) team_.send_to_others(kUpdate, pack(entries, limits));
}

void Scheduler::send_counts(bool are_last) {
  if (team_.index() == 0 || (space_.nodes == 0 && !are_last)) return;
  const std::lock_guard lock(space_.techniques_mutex);
  team_.send(0, kCounts, pack(space_.nodes.exchange(0), std::exchange(space_.techniques, {}), are_last));
}

}  // namespace bullpen::strategies::optimal
