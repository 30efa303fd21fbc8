#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

namespace bullpen {

// The processes that run one command together, such as those of an MPI job. The one with index 0 is the
// leader: it alone writes files and has a result. The others are helpers. Once one of them has left, all
// stop. To the user a process is a "rank", as MPI calls it; in the code that word is only for ordering
// guesses.
class Team {
 public:
  struct Message {
    int from;
    int kind;  // from 1
    std::string bytes;
  };
  using Bytes = std::shared_ptr<const std::string>;  // one copy serves for many addresses

  virtual ~Team() = default;

  virtual int index() const = 0;
  virtual int size() const = 0;
  // Tells this program from any other build. Messages hold raw bytes, so all processes must have the same.
  virtual std::string build() const { return ""; }
  // Whether other threads than the first may send and receive.
  virtual bool allows_threads() const { return true; }

  // These four never wait, and are for one thread at a time. One sender's messages arrive in order.
  virtual void send(int to, int kind, Bytes bytes) = 0;
  void send_to_others(int kind, const Bytes& bytes);
  std::optional<Message> receive();
  // Each process ends with this. `error` is what went wrong, if anything did.
  void leave(const std::string& error);

  bool has_ended() const { return has_ended_; }
  // Such as "rank 3: cannot read words.txt", if the team has ended on an error.
  std::string failure() const { return has_ended_ ? failure_ : ""; }

 private:
  virtual std::optional<Message> next_message() = 0;

  std::atomic<bool> has_ended_{false};
  std::string failure_;
};

inline bool is_helper(const Team* team) { return team != nullptr && team->index() > 0; }

}  // namespace bullpen
