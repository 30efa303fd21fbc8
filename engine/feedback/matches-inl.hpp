// count_matches() for many guesses at once. Highway includes this file once for each target.
#if defined(BULLPEN_ENGINE_MATCHES_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef BULLPEN_ENGINE_MATCHES_INL_HPP
#undef BULLPEN_ENGINE_MATCHES_INL_HPP
#else
#define BULLPEN_ENGINE_MATCHES_INL_HPP
#endif

#include "engine/table/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace bullpen::engine::HWY_NAMESPACE {

// Stores reply_of(bulls, common) for each guess. A guess has the secret's k-th copy of a symbol in common
// with it if it holds k copies or more. A Length of 0 means that it is not known when compiling.
template <int Length, class ReplyOf>
void score_by_matches(const GuessPlanes& planes, const Code& secret, std::size_t first, std::size_t count,
                      std::uint8_t* replies, ReplyOf reply_of) {
  const int length = Length > 0 ? Length : planes.feedback().length();
  const std::uint8_t* symbols[kMaxLength];
  const std::uint8_t* copies[kMaxLength];
  Bytes wanted[kMaxLength];
  Bytes earlier_copies[kMaxLength];
  for (int i = 0; i < length; ++i) {
    symbols[i] = planes.symbols_at(i) + first;
    copies[i] = planes.copies_of(secret[i]) + first;
    wanted[i] = splat(secret[i]);
    int earlier = 0;
    for (int j = 0; j < i; ++j) earlier += secret[j] == secret[i] ? 1 : 0;
    earlier_copies[i] = splat(earlier);
  }
  for (std::size_t at = 0; at < count; at += kLanes) {
    Bytes bulls = splat(0);
    Bytes common = splat(0);
#pragma GCC unroll 6
    for (int i = 0; i < length; ++i) {
      bulls = add_one_if(bulls, hn::Eq(load(symbols[i] + at), wanted[i]));
      common = hn::Add(common, hn::Min(hn::SaturatedSub(load(copies[i] + at), earlier_copies[i]), splat(1)));
    }
    store(reply_of(bulls, common), replies + at);
  }
}

// The same, with the loop over positions unrolled for the usual lengths.
template <class ReplyOf>
void score_by_matches(const GuessPlanes& planes, const Code& secret, std::size_t first, std::size_t count,
                      std::uint8_t* replies, ReplyOf reply_of) {
  switch (planes.feedback().length()) {
    case 4:
      return score_by_matches<4>(planes, secret, first, count, replies, reply_of);
    case 5:
      return score_by_matches<5>(planes, secret, first, count, replies, reply_of);
    case 6:
      return score_by_matches<6>(planes, secret, first, count, replies, reply_of);
    default:
      return score_by_matches<0>(planes, secret, first, count, replies, reply_of);
  }
}

}  // namespace bullpen::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
