import { DAY, HOUR, MINUTE, startOfDay } from '../../../shared/time'
import { currentLanguage, perLanguage, t } from '../../../shared/translate'
import { withUnit } from './amounts'
import { create } from 'zustand'

function dateFormat(options: Intl.DateTimeFormatOptions): (time: number) => string {
  const format = perLanguage((locale) => new Intl.DateTimeFormat(locale, options))
  return (time) => format().format(time)
}

export const longDate = dateFormat({ dateStyle: 'long' })
export const shortDate = dateFormat({ dateStyle: 'medium' })
export const dateAndTime = dateFormat({ dateStyle: 'medium', timeStyle: 'short' })
export const yearName = dateFormat({ year: 'numeric' })
export const dayAndMonth = dateFormat({ day: 'numeric', month: 'short' })
const timeOfDay = dateFormat({ timeStyle: 'short' })
const dayThisYear = dateFormat({ weekday: 'long', day: 'numeric', month: 'long' })

export function dayName(day: number, now: number): string {
  const today = startOfDay(now)
  if (day === today) return t('time.today')
  if (day === startOfDay(today - 1)) return t('time.yesterday')
  return new Date(day).getFullYear() === new Date(now).getFullYear() ? dayThisYear(day) : longDate(day)
}

/** For a row under a day heading: its age if it is from today, or else its time of day. */
export function age(time: number, now: number): string {
  const elapsed = now - time
  if (time < startOfDay(now)) return timeOfDay(time)
  if (elapsed < MINUTE) return t('time.now')
  if (elapsed < HOUR) return withUnit(Math.floor(elapsed / MINUTE), 'minute', 'short')
  return withUnit(Math.floor(elapsed / HOUR), 'hour', 'short')
}

function relative(time: number, now: number): string {
  const distance = Math.abs(time - now)
  if (distance >= DAY) return dateAndTime(time)
  const format = new Intl.RelativeTimeFormat(currentLanguage().locale)
  const text =
    distance < HOUR
      ? format.format(Math.round((time - now) / MINUTE), 'minute')
      : format.format(Math.round((time - now) / HOUR), 'hour')
  return text.charAt(0).toLocaleUpperCase() + text.slice(1)
}

export function pastMoment(time: number | null, now: number): string {
  if (time === null) return t('time.never')
  return now - time < MINUTE ? t('time.justNow') : relative(time, now)
}

export const comingMoment = (time: number, now: number): string =>
  time - now < MINUTE ? t('time.soon') : relative(time, now)

/** The time that ages such as "2 h" are measured from. */
export const useNow = create<number>(() => Date.now())

export function startMinuteClock(): void {
  const tick = (): void => {
    if (!document.hidden) useNow.setState(Date.now(), true)
  }
  setInterval(tick, MINUTE)
  document.addEventListener('visibilitychange', tick)
}
