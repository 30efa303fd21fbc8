#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

namespace bullpen {

// The processes that run one command together, such as the ranks of an MPI job. Rank 0 leads: it alone writes
// files and has a result. The others help. Once one of them has left, all stop.
class Team {
 public:
  struct Letter {
    int from;
    int kind;  // from 1
    std::string bytes;
  };
  using Bytes = std::shared_ptr<const std::string>;  // one copy serves for many addresses

  virtual ~Team() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;
  // Tells this program from any other build. Letters hold raw bytes, so all ranks must have the same.
  virtual std::string build() const { return ""; }
  // Whether other threads than the first may send and receive.
  virtual bool allows_threads() const { return true; }

  // These four never wait, and are for one thread at a time. One sender's letters arrive in order.
  virtual void send(int to, int kind, Bytes bytes) = 0;
  void send_to_others(int kind, const Bytes& bytes);
  std::optional<Letter> receive();
  // Each rank ends with this. `error` is what went wrong, if anything did.
  void leave(const std::string& error);

  bool has_ended() const { return has_ended_; }
  // Such as "rank 3: cannot read words.txt", if the team has ended on an error.
  std::string failure() const { return has_ended_ ? failure_ : ""; }

 private:
  virtual std::optional<Letter> next_letter() = 0;

  std::atomic<bool> has_ended_{false};
  std::string failure_;
};

inline bool is_helper(const Team* team) { return team != nullptr && team->rank() > 0; }

}  // namespace bullpen
