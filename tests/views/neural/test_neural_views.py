import numpy as np
import pytest
from matplotlib.figure import Figure

from reference_impl import autoencoder_kmeans, datasets, dec, play, som
from reference_impl.algorithms.neural.by_hand import square_shares, walk_codes
from reference_impl.views.neural import show_pages, show_rows
from reference_impl.views.neural.galleries import draw_placed, most_central
from reference_impl.views.neural.maps import MapView
from reference_impl.views.neural.tiles import are_images
from reference_impl.views.neural.training import TrainingView
from tests.views.test_every_view import assert_every_phase_draws

SIX = np.array([[0, 1], [2, 1], [4, 7], [6, 7], [8, 1], [10, 1]])
HALVING = (2 * np.log(2)) ** -0.5  # weights of 1, 1/2 and 1/16


@pytest.fixture(scope="module")
def digits():
    return datasets.load("digits").X[:200]


def first_turn(start):
    run = som(SIX, 3, init=SIX[start], sigma=HALVING, epochs=1)
    return MapView(run).turn(run[1], run[0])


def test_a_unit_is_to_be_placed_at_its_weighted_mean():
    turn = first_turn([0, 2, 5])
    assert turn.label == "0"
    assert np.allclose(turn.answer, [8.125 / 3.125, 9.125 / 3.125])
    assert "2 points of weight 0.50" in turn.why


def test_a_point_that_changes_hands_is_asked_for_its_winner():
    turn = first_turn([0, 2, 3])  # D is then 13.06 from centre 1 and 13.83 from centre 2, squared
    assert (turn.about, turn.right) == ([3], ["unit 1"])
    assert "13.1 and 13.8" in turn.why


def test_the_marker_belongs_on_the_tile_that_is_most_like_the_next_picture(digits):
    run = som(digits, (4, 5), epochs=8, seed=0)
    view = MapView(run)
    assert view.turn(run[2], run[1]) is None  # the tiles are still one blur
    turn, picture = view.turn(run[8], run[7]), digits[view.example(8)]
    row, column = divmod(((run[7].centers - picture) ** 2).sum(axis=1).argmin(), 5)
    assert turn.answer == (column, row)


def test_the_pointer_gives_the_weight_that_a_point_had_in_the_last_move():
    run = som(SIX, 3, init=SIX[[0, 2, 3]], sigma=HALVING, epochs=1)
    details = MapView(run).details(run[1])
    assert details["won by unit"].tolist() == [0, 0, 1, 1, 2, 2]
    assert details["weight in unit 1's last move"].tolist() == [0.5, 0.5, 1, 0.5, 0.5, 0.5]


def test_the_points_errors_average_to_the_loss(digits):
    run = dec(digits, 4, hidden=8, epochs=2, refine_epochs=1, seed=0)
    errors = TrainingView(run).details(run[2])["its error (the mean is L)"]
    assert errors.mean() == pytest.approx(run[2].error)
    assert_every_phase_draws(run)


@pytest.mark.parametrize("shape", [(2, 3), 4])
def test_a_map_of_images_draws(digits, shape):
    assert_every_phase_draws(som(digits, shape, epochs=2, seed=0))


def test_an_embedding_with_a_square_number_of_columns_is_not_taken_for_images(digits):
    fashion = datasets.load("fashion")
    assert are_images(fashion.X)
    assert are_images(digits)
    assert not are_images(fashion.arrays["embedding_mid"])


def test_a_unit_is_shown_by_one_of_its_own_points_or_left_blank():
    X, centers = np.array([[0.0], [3], [4]]), np.array([[2.0], [4], [9]])
    tiles = most_central(10 * X, X, np.array([0, 1, 1]), centers)
    assert np.array_equal(tiles, [[0], [40], [np.nan]], equal_nan=True)


def test_an_image_is_placed_at_its_code():
    draw_placed(ax := Figure().subplots(), np.array([[0, 0], [12, 5]]), [[1], [2]])
    sheet = ax.images[0].get_array()
    assert (sheet[-2, 1], sheet[1, -2]) == (1, 2)
    assert ax.images[0].get_extent() == [-0.5, 12.5, -0.5, 5.5]


def test_galleries_name_what_they_cannot_show(digits):
    with pytest.raises(ValueError, match="not a square image"):
        show_rows({"six": SIX})
    with pytest.raises(ValueError, match="200 images for 6 points"):
        show_pages({"six": som(SIX, 3, seed=0)}, digits, (1, 3))
    with pytest.raises(ValueError, match="3 centres do not fill"):
        show_pages({"six": som(SIX, 3, seed=0)}, digits[:6], (2, 2))
    with pytest.raises(ValueError, match="two numbers for each image"):
        draw_placed(Figure().subplots(), digits, digits)


def test_a_walk_between_two_codes_ends_on_their_pictures_copies(digits):
    trained = autoencoder_kmeans(digits, 4, code_size=2, hidden=8, epochs=2, seed=0)
    run = walk_codes(trained.codes[:2], trained)
    copies = trained.scaling.undo(trained.decoder.output(trained.codes))
    assert np.allclose([run[0].rebuilt, run[-1].rebuilt], copies[:2])
    assert_every_phase_draws(run)


def test_shares_are_told_before_their_targets_and_a_midway_code_is_not_pulled():
    run = square_shares([[1, 0]], [[0, 0], [4, 0]])
    assert "0.83 and 0.17" in play(run).caption  # 5 to 1
    assert "0.96 and 0.04" in play(run, step=1).caption  # 25 to 1
    assert "no pull" in play(square_shares([[2, 1]], [[0, 0], [4, 0]]), step=1).caption
    assert_every_phase_draws(run)
