#include "strategies/optimal/team/exchange.hpp"

#include <fmt/format.h>

#include <numeric>
#include <thread>
#include <utility>

#include "runtime/errors.hpp"
#include "strategies/optimal/recursion/tasks.hpp"
#include "strategies/optimal/recursion/worker.hpp"
#include "strategies/optimal/resume/checkpoint.hpp"
#include "strategies/optimal/team/letters.hpp"

namespace bullpen::strategies::optimal {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::microseconds;

struct LoweredLimit {
  Ticket origin;
  Cost limit;
};

}  // namespace

Exchange::Exchange(const SearchOptions& options, SearchSpace& space)
    : team_(*options.team),
      space_(space),
      search_(describe_game(space.game) + ", " + describe_goal(options, space.game)),
      opening_(team_.build() + '\n' + search_),
      is_open_(team_.rank() == 0),
      random_(team_.rank() + 1),
      nodes_by_rank_(team_.size()) {
  if (team_.rank() == 0) {
    team_.send_to_others(kOpening, std::make_shared<const std::string>(opening_));
    space.memo.for_each([this](const Memo::Entry& entry) { tell(entry); });
  }
  space.exchange = this;
}

Exchange::~Exchange() { space_.exchange = nullptr; }

void Exchange::share(Offer offer, const std::function<void(Worker&, std::size_t)>& run) {
  std::unique_lock lock(mutex_);
  offer.ticket = new_ticket();
  if (offer.origin == 0) offer.origin = offer.ticket;
  offers_.push_back(&offer);
  const auto withdraw = [&](Offer* own) {
    if (!lock) lock.lock();
    std::erase(offers_, own);
  };
  const std::unique_ptr<Offer, decltype(withdraw)> standing(&offer, withdraw);
  lock.unlock();
  run_tasks(offer.solver, 0, offer.taken.size(), [&](Worker& worker, std::size_t i) {
    // Not while another thread poses it, which reads what the task would change.
    std::unique_lock posing(mutex_, std::defer_lock);
    if (offer.questions != nullptr) posing.lock();
    if (!offer.take(i)) return;
    posing = {};
    run(worker, i);
  });
  // While it waits, the thread helps the borrowers. That holds this offer up, so it takes no larger set.
  for (lock.lock(); !offer.borrowers.empty(); lock.lock()) {
    const int lender = offer.borrowers[random_() % offer.borrowers.size()];
    lock.unlock();
    borrow(lender, offer.node.size());
  }
}

void Exchange::tell(const Memo::Entry& entry) {
  if (entry.secrets < tuning::kLeastSecretsToTell + team_.size() / tuning::kRanksForEachSecretMore) return;
  const std::lock_guard lock(news_mutex_);
  news_.push_back(entry);
}

void Exchange::help() {
  wait_until([this] { return is_open_; });
  for (;;) {
    std::unique_lock lock(mutex_);
    const int lender = other_rank();
    lock.unlock();
    borrow(lender, engine::kMaxCodes);
  }
}

std::vector<std::int64_t> Exchange::call_roll() {
  std::unique_lock lock(mutex_);
  team_.send_to_others(kRollCall, pack());
  lock.unlock();
  try {
    wait_until([this] { return last_counts_ + 1 == team_.size(); });
  } catch (const Stopped&) {
    // The counts so far will do.
  }
  lock.lock();
  std::vector<std::int64_t> nodes = nodes_by_rank_;
  nodes[0] = space_.nodes - std::reduce(nodes.begin(), nodes.end());
  return nodes;
}

void Exchange::borrow(int lender, std::size_t most_secrets) {
  std::unique_lock lock(mutex_);
  const Ticket request = new_ticket();
  team_.send(lender, kRequest, pack(request, most_secrets));
  lock.unlock();
  Loan loan;
  wait_until([&] {
    auto answer = answers_.extract(request);
    if (answer) loan = std::move(answer.mapped());
    return !answer.empty();
  });
  if (!loan.is_refusal()) repay(lender, loan);
}

void Exchange::repay(int lender, Loan& loan) {
  const Loan::Terms& terms = loan.terms;
  const auto width = terms.width == 0 ? std::nullopt : std::optional(terms.width);
  std::unique_lock lock(mutex_);
  Solver& solver = solvers_.try_emplace({terms.measure, terms.width}, space_, loan.measure_in(space_), width)
                       .first->second;
  lock.unlock();
  work_off(solver, loan);
  lock.lock();
  team_.send(lender, kRepayment, pack(terms.offer, terms.limit, loan.questions));
}

// `is_done` is asked under the mutex.
void Exchange::wait_until(const std::function<bool()>& is_done) {
  for (;; std::this_thread::sleep_for(microseconds(tuning::kIdleMicroseconds))) {
    space_.heartbeat();
    const std::lock_guard lock(mutex_);
    read_letters();
    if (is_done()) return;
  }
}

void Exchange::read_letters() {
  while (const std::optional<Team::Letter> letter = team_.receive()) read(*letter);
}

void Exchange::do_post() {
  const std::lock_guard lock(mutex_);
  read_letters();
  if (Clock::now() < next_news_) return;
  send_news();
  send_counts(false);
  next_news_ = Clock::now() + team_.size() * microseconds(tuning::kNewsMicrosecondsForEachRank);
}

void Exchange::read(const Team::Letter& letter) {
  switch (static_cast<Kind>(letter.kind)) {
    case kOpening:
      is_open_ = letter.bytes == opening_;
      if (is_open_) return;
      if (!letter.bytes.starts_with(opening_.substr(0, opening_.size() - search_.size())))
        throw InputError("it is another build of the program than rank 0; start the same file on all nodes");
      throw InputError(fmt::format("its search is {}, and rank 0's is {}; give all ranks the same files",
                                   search_, letter.bytes.substr(opening_.size() - search_.size())));
    case kNews: {
      std::vector<Memo::Entry> entries;
      std::vector<LoweredLimit> limits;
      unpack(letter.bytes, entries, limits);
      space_.memo.store_all(entries);
      for (const auto& [origin, limit] : limits) {
        for (Offer* offer : offers_) {
          if (offer->origin != origin) continue;
          lower_to(*offer->limit, limit);
          offer->limit_told = std::min(offer->limit_told, limit);
        }
      }
      return;
    }
    case kRequest: {
      Ticket request = 0;
      std::size_t most_secrets = 0;
      unpack(letter.bytes, request, most_secrets);
      return answer(letter.from, request, most_secrets);
    }
    case kAnswer: {
      Loan loan = Loan::unpacked(letter.bytes);
      answers_[loan.terms.request] = std::move(loan);
      return;
    }
    case kRepayment: {
      Ticket ticket = 0;
      Cost limit = 0;
      std::vector<Question> questions;
      unpack(letter.bytes, ticket, limit, questions);
      // A stop may have ended the offer.
      for (Offer* offer : offers_) {
        if (offer->ticket != ticket) continue;
        if (offer->limit != nullptr) lower_to(*offer->limit, limit);
        for (const Question& question : questions) offer->questions->take_answer(question);
        offer->borrowers.erase(std::ranges::find(offer->borrowers, letter.from));
      }
      return;
    }
    case kRollCall:
      if (!is_open_) return;
      send_news();
      return send_counts(true);
    case kCounts: {
      std::int64_t nodes = 0;
      TechniqueCounts techniques;
      bool are_last = false;
      unpack(letter.bytes, nodes, techniques, are_last);
      nodes_by_rank_[letter.from] += nodes;
      last_counts_ += are_last ? 1 : 0;
      space_.nodes += nodes;
      const std::lock_guard lock(space_.techniques_mutex);
      return move_counts(techniques, space_.techniques);
    }
  }
}

void Exchange::answer(int borrower, Ticket request, std::size_t most_secrets) {
  const auto old_enough = Clock::now() - microseconds(tuning::kMicrosecondsBeforeLending);
  std::ranges::sort(offers_, std::greater(), [](const Offer* offer) { return offer->node.size(); });
  Loan loan;
  for (Offer* offer : offers_) {
    if (offer->node.size() > most_secrets || offer->opened > old_enough) continue;
    loan = offer->lend();
    if (loan.is_refusal()) continue;
    offer->borrowers.push_back(borrower);
    break;
  }
  loan.terms.request = request;
  team_.send(borrower, kAnswer, loan.packed());
}

void Exchange::send_news() {
  std::vector<LoweredLimit> limits;
  for (Offer* offer : offers_) {
    if (offer->limit == nullptr) continue;
    const Cost limit = *offer->limit;
    const bool is_shared = offer->origin != offer->ticket || !offer->borrowers.empty();
    if (is_shared && limit < std::exchange(offer->limit_told, limit))
      limits.push_back({offer->origin, limit});
  }
  std::unique_lock lock(news_mutex_);
  const std::vector<Memo::Entry> entries = std::exchange(news_, {});
  lock.unlock();
  if (!entries.empty() || !limits.empty()) team_.send_to_others(kNews, pack(entries, limits));
}

void Exchange::send_counts(bool are_last) {
  if (team_.rank() == 0 || (space_.nodes == 0 && !are_last)) return;
  const std::lock_guard lock(space_.techniques_mutex);
  team_.send(0, kCounts, pack(space_.nodes.exchange(0), std::exchange(space_.techniques, {}), are_last));
}

int Exchange::other_rank() {
  return static_cast<int>((team_.rank() + 1 + random_() % (team_.size() - 1)) % team_.size());
}

void help_unless_leading(const engine::ResponseTable& table, const SearchOptions& options,
                         const RunControl& control) {
  if (!is_helper(options.team)) return;
  search_within_memory(table, control, [&] {
    SearchSpace space(table, useful_pruning(options), control, spare_bytes(table, control));
    space.counts_techniques = options.count_techniques;
    space.set_chores([] {});
    Exchange(options, space).help();
  });
}

}  // namespace bullpen::strategies::optimal
