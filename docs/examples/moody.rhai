// Go forward with a high roll. With a low one, go forward or hit someone who is ahead, at random.
fn choose(me, roll, squares) {
    if roll >= 4 {
        return me;
    }
    // A seat that is listed twice is picked twice as often.
    let seats = [me, me];
    for seat in 0..squares.len() {
        if squares[seat] > squares[me] {
            seats.push(seat);
        }
    }
    seats
}
