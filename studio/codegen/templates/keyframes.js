function valueAt(track, time) {
    // A key is [seconds, value], then the cubic-bezier() of the move to the next, unless straight.
    const keys = track.keys, first = keys[0][0], last = keys[keys.length - 1][0];
    const span = last - first;
    if (time > last && track.after === "repeat") time = first + (time - first) % span;
    if (time > last && track.after === "ping-pong") time = last - Math.abs((time - first) % (2 * span) - span);
    const next = keys.findIndex(key => key[0] > time + 1e-6);
    if (next <= 0 || time <= keys[next - 1][0]) return keys[next < 0 ? keys.length - 1 : Math.max(next - 1, 0)][1];
    const a = keys[next - 1], b = keys[next];
    let amount = (time - a[0]) / (b[0] - a[0]);
    if (a.length > 2) {
        const along = (s, p, q) => s * (3 * (1 - s) * ((1 - s) * p + s * q) + s * s);
        let s = 0;
        for (let step = 0.5; step > 1e-9; step /= 2) {
            if (along(s + step, a[2], a[4]) <= amount) s += step;
        }
        amount = along(s, a[3], a[5]);
    }
    return a[1] + (b[1] - a[1]) * amount;
}
