// Asking the server, which alone knows the rules.

/** The server refused the request, or gave no answer. */
export class ApiError extends Error {}

/** The same request may succeed later. */
export class NoAnswerError extends ApiError {}

/** With no body it is a GET. A file is sent as it is, and anything else as JSON. */
export async function ask(route, body, signal) {
  const sent = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`api/v1/${route}`, { ...sent, signal });
    answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new NoAnswerError("the server does not answer: is `cardcapture serve` still running?");
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new (response.status === 400 ? ApiError : NoAnswerError)(answer.error);
  return answer;
}

/** Run a task, and hand `show` the error if a request of its fails. */
export async function reporting(task, show) {
  try {
    await task();
  } catch (error) {
    if (error instanceof ApiError) show(error);
    else if (error.name !== "AbortError") throw error;
  }
}
