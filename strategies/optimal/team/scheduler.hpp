#pragma once

#include <map>
#include <random>

#include "strategies/optimal/team/shared_tasks.hpp"

// One search on a team of processes, by work stealing. The leader runs the search as it would alone. Wherever
// threads would share a set's guesses or a guess's parts, other processes may steal those tasks too: an idle
// one asks a random victim, which gives it tasks from its largest set. The thief shares those in turn, and
// the sets below them, so work spreads to all.
//
// All processes send each other the bounds of their large sets, and the limits that they lower. Each bound is
// a true fact and each limit is the cost of a tree, so an update that comes late costs only time.
namespace bullpen::strategies::optimal {

class Scheduler {
 public:
  // Joins `options.team`. The leader sends out what its memo holds, so it reads its checkpoint first.
  Scheduler(const SearchOptions& options, SearchSpace& space);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;
  ~Scheduler() { space_.scheduler = nullptr; }

  // Runs the tasks that are not stolen meanwhile, and returns once all are done.
  void run(SharedTasks& tasks);
  // Puts it into the next update.
  void share_bound(const Memo::Entry& entry);
  // Handles the messages that have come, and sends an update if one is due. The heartbeat calls it.
  void poll();

  // A helper's whole life: it steals until the team ends. Then it throws Stopped, unless something fails.
  void help();
  // For the leader, once no work is left: waits for the helpers' last counts, and returns each process's
  // nodes.
  std::vector<std::int64_t> collect_counts();

 private:
  // The kinds of message, in the order of the handlers in read_messages.
  enum Kind : int { kHello = 1, kUpdate, kSteal, kStolen, kResults, kAskForCounts, kCounts };

  void steal_from(int victim, std::size_t most_secrets);
  void wait_until(const std::function<bool()>& is_done);
  Id new_id() { return ++ids_ * team_.size() + team_.index(); }

  // The caller of these holds the mutex.
  void read_messages();
  void on_hello(const Team::Message& message);
  void on_update(const Team::Message& message);
  void on_steal(const Team::Message& message);
  void on_stolen(const Team::Message& message);
  void on_results(const Team::Message& message);
  void on_ask_for_counts(const Team::Message& message);
  void on_counts(const Team::Message& message);
  void send_update();
  void send_counts(bool are_last);

  Team& team_;
  SearchSpace& space_;
  const std::string build_;   // as a line
  const std::string search_;  // names the game and the goal

  std::mutex bounds_mutex_;
  std::vector<Memo::Entry> new_bounds_;

  std::mutex mutex_;  // for the team, and all that follows
  bool is_checked_;   // the leader's build and search are known to be ours
  Id ids_ = 0;
  std::vector<SharedTasks*> shared_;
  std::map<Id, StolenTasks> stolen_;               // by request
  std::map<std::pair<int, int>, Solver> solvers_;  // by measure and width
  std::minstd_rand random_;
  std::chrono::steady_clock::time_point next_update_;
  std::vector<std::int64_t> nodes_by_process_;
  int last_counts_ = 0;
};

}  // namespace bullpen::strategies::optimal
