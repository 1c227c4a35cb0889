#include "translator/run/snapshot.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "translator/run/packing.h"
#include "translator/run/process.h"

namespace stagecraft::run {
namespace {

enum class Answer : std::uint8_t { Done, BadInput, NoMemory, NoResources, Bug };

void send_message(int socket, std::string_view message) {
  const std::string size = pack(message.size());
  for (std::string_view rest : {std::string_view(size), message})
    for (ssize_t sent = 0; !rest.empty() && sent >= 0; rest.remove_prefix(std::max<ssize_t>(sent, 0)))
      sent = TEMP_FAILURE_RETRY(send(socket, rest.data(), rest.size(), MSG_NOSIGNAL));
}

std::optional<std::string> receive_bytes(int socket, std::size_t count) {
  std::string bytes(count, '\0');
  for (std::size_t at = 0; at < count;) {
    const ssize_t received = TEMP_FAILURE_RETRY(read(socket, &bytes[at], count - at));
    if (received <= 0) return std::nullopt;
    at += received;
  }
  return bytes;
}

/// Nothing if the other end has gone.
std::optional<std::string> receive_message(int socket) {
  const std::optional<std::string> size = receive_bytes(socket, sizeof(std::size_t));
  return size ? receive_bytes(socket, Unpacker(*size).next<std::size_t>()) : std::nullopt;
}

std::string packed_outcome(const std::function<std::string()>& work) {
  try {
    return pack(Answer::Done, work());
  } catch (const InputError& error) {
    return pack(Answer::BadInput, error.errors());
  } catch (const std::bad_alloc&) {
    return pack(Answer::NoMemory);
  } catch (const std::system_error& error) {
    return pack(Answer::NoResources, error.code().value());
  } catch (const std::exception& error) {
    return pack(Answer::Bug, std::string(error.what()));
  }
}

/// Returns if the child has ended well.
void share_fate_of(pid_t child) {
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  if (WIFSIGNALED(status)) std::raise(WTERMSIG(status));
  if (status != 0) _exit(WEXITSTATUS(status));
}

[[noreturn]] void serve(int socket, const std::function<Snapshot::Service()>& prepare) {
  const std::string failure = packed_outcome([&] {
    const Snapshot::Service service = prepare();
    while (const std::optional<std::string> request = receive_message(socket)) {
      if (const pid_t child = fork_dependent()) {
        share_fate_of(child);
        continue;
      }
      send_message(socket, packed_outcome([&] { return service(*request); }));
      _exit(0);
    }
    return std::string();
  });
  do send_message(socket, failure);
  while (receive_message(socket));
  _exit(0);
}

}  // namespace

Snapshot::Snapshot(const std::function<Service()>& prepare) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
  server_ = fork_dependent();
  if (server_ == 0) serve(ends[1], prepare);
  close(ends[1]);
  socket_ = ends[0];
}

Snapshot::~Snapshot() {
  kill(server_, SIGKILL);
  close(socket_);
  TEMP_FAILURE_RETRY(waitpid(server_, nullptr, 0));
}

std::string Snapshot::ask(std::string_view request) {
  send_message(socket_, request);
  const std::optional<std::string> reply = receive_message(socket_);
  if (!reply) {
    share_fate_of(server_);
    throw std::logic_error("a process of the translator has ended without an answer");
  }
  Unpacker answer(*reply);
  switch (answer.next<Answer>()) {
    case Answer::Done:
      return answer.next<std::string>();
    case Answer::BadInput:
      throw InputError(answer.next<Diagnostics>());
    case Answer::NoMemory:
      throw std::bad_alloc();
    case Answer::NoResources:
      throw std::system_error(answer.next<int>(), std::generic_category(), "cannot compile the first stage");
    default:
      throw std::logic_error(answer.next<std::string>());
  }
}

}  // namespace stagecraft::run
