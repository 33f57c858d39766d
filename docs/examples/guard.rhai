// Go forward, unless an opponent could win with the next roll: then hit the nearest to the goal.
fn choose(me, roll, squares) {
    let target = me;
    let danger = goal() - 6;
    for seat in 0..squares.len() {
        if seat != me && squares[seat] >= danger {
            target = seat;
            danger = squares[seat] + 1;
        }
    }
    target
}
