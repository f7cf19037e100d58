"""What a player would ask before it shows a step."""

from reference_impl.views.view import view_of


def turn_at(run, number):
    return view_of(run.method)(run).turn(run[number], run[number - 1])
