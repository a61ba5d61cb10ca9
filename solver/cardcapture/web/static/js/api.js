// Asking the server, which alone knows the rules.

export class ApiError extends Error {}

/** With no body it is a GET. A file is sent as it is, and anything else as JSON. */
export async function ask(route, body, signal) {
  const sent = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`api/v1/${route}`, { ...sent, signal });
    answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new ApiError("the server does not answer: check that `cardcapture serve` is still running");
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new ApiError(answer.error);
  return answer;
}
