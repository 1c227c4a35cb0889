#include "translator/run/read_trace.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>
#include <span>

#include "runtime/engine/protocol.h"

namespace stagecraft::run {
namespace {

using stage::engine::protocol::Tag;

class TraceReader {
 public:
  TraceReader(std::string_view stream, Trace& trace)
      : words_(reinterpret_cast<const std::uint32_t*>(stream.data()), stream.size() / sizeof(std::uint32_t)),
        trace_(trace) {}

  std::optional<std::uint32_t> read() {
    std::vector<bool> is_target(words_.size());
    for (std::size_t at = 0; at < words_.size(); at = next(at))
      if (tag(at) == Tag::Jump) is_target[words_[at + 1]] = true;

    for (std::size_t at = 0; at < words_.size(); at = next(at)) {
      if (is_target[at]) begin_target(at);
      if (is_operation(at)) continue;
      append_operations(at);
      read_record(at);
      unread_ = next(at);
    }
    end_function();
    return certain_trap_;
  }

 private:
  Tag tag(std::size_t at) const { return static_cast<Tag>(words_[at]); }
  bool is_operation(std::size_t at) const { return tag(at) < Tag::Function; }
  std::size_t next(std::size_t at) const {
    if (is_operation(at)) return at + 2 + words_[at];
    return at + 2 + (tag(at) == Tag::Interned ? (std::size_t{words_[at + 1]} + 3) / 4 : 0);
  }

  std::vector<TracedBlock>& blocks() { return trace_.functions.back().blocks; }

  void append_operations(std::size_t end) {
    if (unread_ == end) return;
    blocks().back().words.insert(blocks().back().words.end(), &words_[unread_], words_.data() + end);
    unread_ = end;
  }

  /// The block that is being read is always the last.
  void begin_block_after(std::size_t predecessor) {
    blocks()[predecessor].successors.push_back(blocks().size());
    blocks().emplace_back();
  }

  void begin_target(std::size_t at) {
    append_operations(at);
    if (blocks().size() == 1 || !blocks().back().words.empty()) begin_block_after(blocks().size() - 1);
    targets_[at] = blocks().size() - 1;
  }

  void end_function() {
    if (!ends_normally_ && !certain_trap_) certain_trap_ = trap_;
    ends_normally_ = false;
    trap_.reset();
    targets_.clear();
  }

  void read_record(std::size_t at) {
    const std::uint32_t argument = words_[at + 1];
    switch (tag(at)) {
      case Tag::Function:
        end_function();
        trace_.functions.emplace_back().blocks.emplace_back();
        pending_.clear();
        break;
      case Tag::Branch:
        pending_.push_back(blocks().size() - 1);
        begin_block_after(pending_.back());
        break;
      case Tag::Resume:
        begin_block_after(pending_.back());
        pending_.pop_back();
        break;
      case Tag::Jump:
        blocks().back().successors.push_back(targets_.at(argument));
        break;
      case Tag::End:
        ends_normally_ = true;
        break;
      case Tag::Trap:
        blocks().back().traps = true;
        trap_ = trap_.value_or(argument);
        break;
      case Tag::Interned:
        trace_.interned.emplace_back(reinterpret_cast<const char*>(words_.data() + at + 2), argument);
        break;
      case Tag::LongLoop:
        trace_.long_loops.insert(argument);
        break;
      case Tag::Discard:
        trace_.functions.pop_back();
        trap_.reset();
        break;
    }
  }

  std::span<const std::uint32_t> words_;
  Trace& trace_;
  std::size_t unread_ = 0;  ///< The first operation that is in no block yet.
  llvm::DenseMap<std::size_t, std::uint32_t> targets_;
  std::vector<std::uint32_t> pending_;  ///< The blocks whose branch has only its true side.
  bool ends_normally_ = false;
  std::optional<std::uint32_t> trap_;
  std::optional<std::uint32_t> certain_trap_;
};

}  // namespace

std::optional<std::uint32_t> read_trace(std::string_view stream, Trace& trace) {
  return TraceReader(stream, trace).read();
}

}  // namespace stagecraft::run
