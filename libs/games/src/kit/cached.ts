/** Keeps what `make` gives for each key. The keys must be few, or else it starts afresh when it has `most`. */
export function cached<Key, Value>(make: (key: Key) => Value, most = Infinity): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    if (!made.has(key)) {
      if (made.size >= most) made.clear();
      made.set(key, make(key));
    }
    return made.get(key) as Value;
  };
}
