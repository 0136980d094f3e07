from ..models import Forecast

LEFT_OUT = {Forecast: "It can be run again."}
