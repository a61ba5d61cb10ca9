/** Any error but the library's own is a fault, and fails the test. */
export async function orRefusal(act) {
  try {
    return await act();
  } catch (error) {
    if (["InputError", "IllegalMoveError"].includes(error.name)) {
      return { refused: error.message };
    }
    throw error;
  }
}
