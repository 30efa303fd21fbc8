#include "runtime/team.hpp"

#include <fmt/format.h>

namespace bullpen {
namespace {

constexpr int kLeaving = 0;

}  // namespace

void Team::send_to_others(int kind, const Bytes& bytes) {
  for (int other = 0; other < size(); ++other) {
    if (other != index()) send(other, kind, bytes);
  }
}

std::optional<Team::Message> Team::receive() {
  std::optional<Message> message = next_message();
  for (; message && message->kind == kLeaving; message = next_message()) {
    if (has_ended_) continue;
    if (!message->bytes.empty()) failure_ = fmt::format("rank {}: {}", message->from, message->bytes);
    has_ended_ = true;
  }
  return message;
}

// A helper tells only the leader. So the leader hears of the first error before any other helper stops
// because of it, and reports the right cause.
void Team::leave(const std::string& error) {
  const Bytes bytes = std::make_shared<const std::string>(error);
  index() == 0 ? send_to_others(kLeaving, bytes) : send(0, kLeaving, bytes);
}

}  // namespace bullpen
