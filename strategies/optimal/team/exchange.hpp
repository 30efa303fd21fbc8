#pragma once

#include <map>
#include <random>

#include "strategies/optimal/team/offer.hpp"

// One search on a team of processes. The leader runs it as it would alone. Wherever threads would share a
// set's guesses or a guess's parts, a rank also offers them, and an idle rank asks another for a loan from
// its largest offer. A borrower offers its guesses in turn, and the sets below them, so work spreads to all.
//
// All ranks tell each other the bounds of their large sets, and the limits that they lower. Each bound is a
// true fact and each limit is the cost of a tree, so news that comes late costs only time.
namespace bullpen::strategies::optimal {

class Exchange {
 public:
  // Joins `options.team`. The leader hands out what its memo holds, so it reads its checkpoint first.
  Exchange(const SearchOptions& options, SearchSpace& space);
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  ~Exchange();

  // Runs the tasks that are not lent meanwhile, and returns once all are done.
  void share(Offer offer, const std::function<void(Worker&, std::size_t)>& run);
  // Passes on what a search has found.
  void tell(const Memo::Entry& entry);
  // Answers letters and sends the news. It is one of the chores of a heartbeat.
  void do_post();

  // A helper's whole life. It ends by throwing: Stopped, unless something fails.
  void help();
  // For the leader, once no work is left: waits for the helpers' last counts, and returns each rank's nodes.
  std::vector<std::int64_t> call_roll();

 private:
  enum Kind : int { kOpening = 1, kNews, kRequest, kAnswer, kRepayment, kRollCall, kCounts };

  void borrow(int lender, std::size_t most_secrets);
  void repay(int lender, Loan& loan);
  void wait_until(const std::function<bool()>& is_done);
  Ticket new_ticket() { return ++tickets_ * team_.size() + team_.rank(); }

  // The caller of these holds the mutex.
  void read_letters();
  void read(const Team::Letter& letter);
  void answer(int borrower, Ticket request, std::size_t most_secrets);
  void send_news();
  void send_counts(bool are_last);
  int other_rank();

  Team& team_;
  SearchSpace& space_;
  const std::string search_;   // names the game and the goal
  const std::string opening_;  // the build and the search, which all ranks must share

  std::mutex news_mutex_;
  std::vector<Memo::Entry> news_;

  std::mutex mutex_;  // for the team, and all that follows
  bool is_open_;      // the leader's search is known to be this one
  Ticket tickets_ = 0;
  std::vector<Offer*> offers_;
  std::map<Ticket, Loan> answers_;                 // by request
  std::map<std::pair<int, int>, Solver> solvers_;  // by measure and width
  std::minstd_rand random_;
  std::chrono::steady_clock::time_point next_news_;
  std::vector<std::int64_t> nodes_by_rank_;
  int last_counts_ = 0;
};

// Returns at once, unless this process is a helper of `options.team`.
void help_unless_leading(const engine::ResponseTable& table, const SearchOptions& options,
                         const RunControl& control);

}  // namespace bullpen::strategies::optimal
